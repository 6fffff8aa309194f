// Expanding a prefab takes the components' declarations, for their paths and their derived meshes.
import '../../registry/model';

export { expandFile } from '../../core/prefabs/expand';
