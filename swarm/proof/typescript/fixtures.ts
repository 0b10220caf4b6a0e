// @ts-nocheck
// What the tests beside this file share: the login, the wait, and the code that swarm itself judged by.
//
//     BASE_URL=http://localhost:3000 npx playwright test
//
// Without BASE_URL, your Playwright config gives the address. BROWSER_PATH chooses a Chromium.
// Secrets come from the environment variables that the tests name.
import { createHmac } from 'node:crypto';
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

// The one-time code for a key in base32, or for an otpauth:// address.
function codeNow(key: string) {
  const given = key.includes('://') ? Object.fromEntries(new URL(key.trim()).searchParams) : { secret: key };
  const { secret, digits = 6, period = 30, algorithm = 'sha1' } = given;
  const letters = secret.toUpperCase().match(/[A-Z2-7]/g);
  const bits = letters.map((each) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(each).toString(2).padStart(5, '0')).join('');
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 1000 / period), 4);
  const digest = createHmac(algorithm, Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)))).update(counter).digest();
  return String((digest.readUInt32BE(digest.at(-1) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, '0');
}

let $: any;
