// The session's token, which all tabs share. A user's own token is never kept.

const KEY = "lyceum.session";
const CHANGED = "lyceum-session";

export const sessionToken = () => localStorage.getItem(KEY);

export function setSessionToken(token: string | null) {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
  dispatchEvent(new Event(CHANGED));
}

/** Calls `listener` when this tab or another signs in or out. */
export function watchSession(listener: () => void) {
  addEventListener(CHANGED, listener);
  addEventListener("storage", (event) => (event.key ?? KEY) === KEY && listener());
}
