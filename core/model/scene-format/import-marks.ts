// The keys that an import leaves for a re-import. features/reimport/README.md describes them.

/** On a model's group: digests of what its file gave. */
export const IMPORT_RECORD = 'importRecord';
/** On each node below that: its id in the record. A copy keeps it, which a uuid would not. */
export const IMPORT_PART = 'importPart';
