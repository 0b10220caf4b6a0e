// @ts-nocheck
// What the tests beside this file share: the login, the wait, and the code that swarm itself judged by.
//
//     BASE_URL=http://localhost:3000 npx playwright test
//
// Without BASE_URL, your Playwright config gives the address. BROWSER_PATH chooses a Chromium.
// Secrets come from the environment variables that the tests name.
import { readFileSync } from 'node:fs';
import { test as base, devices, expect, type Page } from '@playwright/test';
import * as py from './python';

export { devices, expect, py };

export const test = base.extend<{ settle: (page: Page) => Promise<void> }>({
  baseURL: ({ baseURL }, use) => use(process.env.BASE_URL ?? baseURL),
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, executablePath: process.env.BROWSER_PATH ?? launchOptions.executablePath }),
    { scope: 'worker' },
  ],
  settle: async ({ context, baseURL }, use) => {
    expect(baseURL, 'Give the address of the app in BASE_URL').toBeTruthy();
    await use(await settling(context, baseURL));
  },
});

function savedOrigins() {
  return JSON.stringify(JSON.parse(readFileSync(py.environ('STORAGE_STATE'), 'utf8').trim()).origins ?? []);
}

let $: any;
