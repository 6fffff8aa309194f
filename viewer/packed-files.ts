/** Fetches one of the large files that the build compresses. @param dist The address of the build's folder. */
export async function fetchPacked(dist: string, name: string): Promise<Blob> {
  const response = await fetch(`${dist}/packed/${name}.bin`);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status}). Reinstall Scenewright.`);
  return new Response(response.body!.pipeThrough(new DecompressionStream('gzip'))).blob();
}
