// Signs the user in, and then shows the frame.
import { AccountService } from "@proto/accounts_pb";
import { useEffect, useState } from "preact/hooks";
import { clientOf } from "@/api/client";
import { sessionToken, setSessionToken, watchSession } from "@/api/session";
import { Button } from "@/ui/controls";
import { Failure } from "@/ui/status";
import { storeFor } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { Frame } from "./frame";
import { SignIn } from "./sign_in";
import { UserContext } from "./user";

const accounts = clientOf(AccountService);

function SignedIn({ hash }: { hash: string }) {
  const who = useQuery(async (signal) => {
    const { user } = await accounts.whoAmI({}, { signal });
    if (user) storeFor(user.name);
    return user;
  }, []);
  if (who.error) {
    return (
      <main class="sign-in">
        <Failure task={who} />
        <Button onClick={who.refresh}>Try again</Button>
        <Button onClick={() => setSessionToken(null)}>Sign out</Button>
      </main>
    );
  }
  return who.result ? (
    <UserContext.Provider value={who.result}>
      <Frame hash={hash} />
    </UserContext.Provider>
  ) : null;
}

export function App() {
  const [token, setToken] = useState(sessionToken);
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    watchSession(() => setToken(sessionToken()));
    addEventListener("hashchange", () => setHash(location.hash));
  }, []);

  const signingIn = useTask<void>();
  const signIn = (getCode: () => Promise<string>) =>
    signingIn.run(async () => {
      setSessionToken((await accounts.signIn({ code: await getCode() })).token);
    });
  const signInWithToken = (own: string) =>
    signIn(async () => {
      if (!/^[!-~]+$/.test(own)) throw new Error("That is not a token; one starts with lyc_.");
      const headers = { Authorization: `Bearer ${own}` };
      return (await accounts.createSignInCode({}, { headers })).code;
    });

  const code = new URLSearchParams(hash.slice(1)).get("code");
  useEffectOf([code], () => {
    if (!code) return;
    history.replaceState(null, "", location.pathname);
    signIn(async () => code);
    setHash("");
  });

  if (code || (token && signingIn.isRunning)) return null;
  if (token) return <SignedIn key={token} hash={hash} />;
  return <SignIn task={signingIn} onToken={signInWithToken} />;
}
