export default {
  // The stories use the build that users get through a script tag, which Vite must leave alone.
  loaders: [async () => ({ sdk: await import(/* @vite-ignore */ `${location.origin}/dist/cdn/renderwright.js`) })],
  parameters: { controls: { expanded: true } },
};
