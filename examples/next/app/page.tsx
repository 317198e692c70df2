import { connection } from 'next/server';
import { Studio } from './studio';

export default async function Page() {
  await connection(); // Rendered for each request, as a page with a visitor's own data would be.
  return (
    <>
      <h1>The lighthouse, in Next.js</h1>
      <Studio />
    </>
  );
}
