import 'renderwright';
import { createApp } from 'vue';
import Studio from './Studio.vue';

createApp(Studio).mount('#app');
