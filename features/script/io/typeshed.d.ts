declare module 'pyright/dist/typeshed-fallback/stdlib/VERSIONS' {
  const text: string;
  export default text;
}
