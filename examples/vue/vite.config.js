import vue from '@vitejs/plugin-vue';

// As for any web component: a tag with a dash is not one of Vue's.
export default { plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => tag.includes('-') } } })] };
