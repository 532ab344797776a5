// The build declares these before the scripts that use them.

/** The folder that has all of this release. */
declare const RELEASE: string;
/** The size of all that a worker fetches as it starts. */
declare const BYTES: number;
/** The files that the site needs to work offline. */
declare const NEEDED: string[];
