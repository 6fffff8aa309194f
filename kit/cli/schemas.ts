import { fileURLToPath } from 'node:url';
import type { Schemas } from '../../core/model/check/schema-errors';
import { readSchemas } from '../../core/node/schemas';

export const ownSchemas = (): Promise<Schemas> => readSchemas(fileURLToPath(new URL('../schemas', import.meta.url)));
