// The types of an imported level, as scenewright/vite/client. TypeScript prefers a JSON file's own type
// unless `resolveJsonModule` is off, which is why there is `?level`.

declare module '*?level' {
  const url: string;
  export default url;
}

declare module '*.scene.json' {
  const url: string;
  export default url;
}

declare module '*/scene.json' {
  const url: string;
  export default url;
}

declare module '*.world.json' {
  const url: string;
  export default url;
}
