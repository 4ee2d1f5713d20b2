// Node's hook for loading ES modules.
import { isAuthors, rewrite } from './rewrite.cjs';

/** @type {import('node:module').LoadHook} */
export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (loaded.format !== 'module' || !isAuthors(url)) return loaded;
  const source = Buffer.from(/** @type {any} */ (loaded.source)).toString();
  return { ...loaded, source: rewrite(source, 'module') };
}
