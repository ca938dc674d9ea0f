// What the tests of the manual's code share.

import { readFileSync } from "node:fs";

/** A page's code blocks in one language. With `url`, they call that server. */
export function blocksOf(page, language, url = "http://localhost:8080") {
  return readFileSync(`../../${page}`, "utf8")
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0].replaceAll("http://localhost:8080", url));
}

/** A request that must succeed. */
export async function post(url, body = {}, token = undefined) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response.json();
}
