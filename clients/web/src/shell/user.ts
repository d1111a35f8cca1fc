import { create } from "@bufbuild/protobuf";
import { UserSchema } from "@proto/accounts_pb";
import { createContext } from "preact";

/** Who is signed in. */
export const UserContext = createContext(create(UserSchema));
