/** The text of a file of the repository's examples, which tools/build.js bundles. */
declare module "@examples/*" {
  const text: string;
  export default text;
}
