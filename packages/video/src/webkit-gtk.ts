/**
 * Whether this is WebKit on Linux, as in GNOME Web. It claims codecs that no trial can safely weed out: AV1 and sound
 * crash or hang the page, and VP9 uses its coarsest quantiser at any bitrate, which shifts flat colours.
 */
export const isWebKitGtk = (): boolean => /Linux.*AppleWebKit\/605/.test(globalThis.navigator?.userAgent);
