// The navigation, around the page that the address names.
import { useContext, useEffect, useErrorBoundary, useState } from "preact/hooks";
import { type Page, SECTIONS } from "@/pages";
import { Button } from "@/ui/controls";
import { Icon } from "@/ui/icon";
import { Notice } from "@/ui/layout";
import { STORAGE_FULL } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { Brand } from "./brand";
import { toggleTheme } from "./theme";
import { UserContext } from "./user";

function LoadedPage({ page }: { page: Page }) {
  const { result, error } = useQuery(page.load, []);
  const [fault] = useErrorBoundary((thrown) => console.error(thrown));
  const [isUnsaved, setUnsaved] = useState(false);
  useEffect(() => {
    const warn = () => setUnsaved(true);
    addEventListener(STORAGE_FULL, warn);
    return () => removeEventListener(STORAGE_FULL, warn);
  }, []);
  if (error || fault) {
    return (
      <Notice tone="bad">
        This page could not be shown. <Button onClick={() => location.reload()}>Reload</Button>
      </Notice>
    );
  }
  return (
    <>
      {isUnsaved && <Notice tone="warn">This is too large to keep: a reload will lose it.</Notice>}
      {result && <result.default />}
    </>
  );
}

export function Frame({ hash }: { hash: string }) {
  const user = useContext(UserContext);
  const [, sectionPath, pagePath] = hash.split("/");
  const sections = SECTIONS.filter(({ leastRole = 0 }) => user.role >= leastRole);
  const section = sections.find(({ path }) => path === sectionPath) ?? sections[0];
  const page = section?.pages.find(({ path }) => path === pagePath) ?? section?.pages[0];
  useEffect(() => {
    document.title = `${section?.pages.length === 1 ? section.title : page?.title} · Lyceum`;
    // On a phone the tabs are wider than the screen.
    document
      .querySelector(".tabs [aria-current=page]")
      ?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [section, page]);
  if (!section || !page) return null;

  return (
    <div class="frame">
      <header class="bar">
        <Brand />
        <nav class="sections" aria-label="Sections">
          {sections.map((it) => (
            <a key={it.path} href={`#/${it.path}`} aria-current={it === section && "page"}>
              <Icon name={it.icon} />
              {it.title}
            </a>
          ))}
        </nav>
        <span class="muted small who">{user.name}</span>
        <a class="button quiet" href="/api">
          <Icon name="book" />
          API
        </a>
        <Button kind="quiet" icon="theme" label="Light or dark" onClick={toggleTheme} />
      </header>
      <main>
        <h1 class="unseen">{section.title}</h1>
        {section.pages.length > 1 && (
          <nav class="tabs" aria-label={section.title}>
            {section.pages.map((it) => (
              <a
                key={it.path}
                href={`#/${section.path}/${it.path}`}
                aria-current={it === page && "page"}
              >
                {it.title}
              </a>
            ))}
          </nav>
        )}
        <LoadedPage key={`${section.path}/${page.path}`} page={page} />
      </main>
    </div>
  );
}
