import { create } from 'storybook/theming';

/** The colours of the example pages at night. */
export const theme = create({
  base: 'dark',
  brandTitle: 'Renderwright',
  colorPrimary: '#ffb040',
  colorSecondary: '#ffb040',
  appBg: '#070b1e',
  appContentBg: '#0b1230',
  appPreviewBg: '#0b1230',
  appBorderColor: '#ffffff22',
  barBg: '#0b1230',
  barSelectedColor: '#ffb040',
  barHoverColor: '#ffb040',
  inputBg: '#070b1e',
  buttonBg: '#141c40',
  booleanBg: '#070b1e',
  booleanSelectedBg: '#2a3566',
  textColor: '#eef1fb',
  textMutedColor: '#a7b2d6',
  fontBase: 'system-ui, sans-serif',
});
