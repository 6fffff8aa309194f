/** The file name extensions that can be imported as a model, in lower case. `json` is three.js Object JSON. */
export const MODEL_EXTENSIONS = ['glb', 'gltf', 'obj', 'stl', 'ply', 'fbx', 'dae', 'urdf', 'xacro', 'json'] as const;
