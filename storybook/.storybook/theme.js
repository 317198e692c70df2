import { create } from 'storybook/theming';

const isDark = matchMedia('(prefers-color-scheme: dark)').matches;
const either = (light, dark) => (isDark ? dark : light);
const [page, panel, amber] = [either('#f8f4ec', '#070b1e'), either('#fffefb', '#0e1535'), either('#9a4500', '#ffb040')];

/** The colours of the example pages. */
export const theme = create({
  base: either('light', 'dark'),
  brandTitle: 'Renderwright',
  colorPrimary: amber,
  colorSecondary: amber,
  appBg: page,
  appContentBg: panel,
  appPreviewBg: panel,
  appBorderColor: either('#1a1c3624', '#ffffff22'),
  barBg: panel,
  barSelectedColor: amber,
  barHoverColor: amber,
  inputBg: page,
  buttonBg: page,
  booleanBg: page,
  booleanSelectedBg: either('#fff', '#2a3566'),
  textColor: either('#1a1c36', '#eef1fb'),
  textMutedColor: either('#575b78', '#a7b2d6'),
  fontBase: 'system-ui, sans-serif',
});
