export default {
  stories: ['../*.stories.js'],
  framework: '@storybook/web-components-vite',
  addons: ['@storybook/addon-docs'],
  staticDirs: [
    { from: '../../examples', to: '/examples' },
    { from: '../../dist', to: '/dist' },
  ],
  features: {
    actions: false,
    interactions: false,
    sidebarOnboardingChecklist: false,
    menuOnboardingChecklist: false,
  },
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
};
