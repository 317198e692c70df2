export default {
  stories: ['../*.stories.js'],
  framework: '@storybook/web-components-vite',
  staticDirs: [
    { from: '../../examples', to: '/examples' },
    { from: '../../dist', to: '/dist' },
  ],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
};
