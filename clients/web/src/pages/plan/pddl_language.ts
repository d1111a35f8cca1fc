import { highlighting } from "@/ui/editor_theme";

const PARTS = {
  comment: ";.*",
  section: "(?<![\\w-]):[\\w-]+",
  variable: "\\?[\\w-]+",
  keyword:
    "(?<=\\(\\s{0,9})(?:define|domain|problem|and|or|not|imply|forall|exists|when|either|increase)(?![\\w-])",
  number: "(?<![\\w-])\\d+(?:\\.\\d+)?(?![\\w-])",
};

const groups = Object.entries(PARTS).map(([name, pattern]) => `(?<${name}>${pattern})`);

export const pddlLanguage = highlighting(new RegExp(groups.join("|"), "gi"));
