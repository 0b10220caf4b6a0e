import { createHmac } from 'node:crypto';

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
