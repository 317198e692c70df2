import { addons } from 'storybook/manager-api';
import { theme } from './theme.js';

addons.setConfig({ theme, layout: { navSize: 260, bottomPanelHeight: 420 } });
