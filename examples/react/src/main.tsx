import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Studio } from './studio';

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <Studio />
  </StrictMode>,
);
