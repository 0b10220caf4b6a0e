// Makes the tables, two accounts, 24 estates, 57 wines and 26 tastings.
import { getPayload } from 'payload'
import config from './payload.config.js'

const payload = await getPayload({ config })
const add = async (collection, data) => (await payload.create({ collection, data })).id
const pick = (items, n) => items[n % items.length]
const places = ['des Tilleuls', 'du Moulin', 'de la Source', 'des Ormes', 'du Prieuré', 'de la Garenne', 'des Roches', 'du Lavoir']
const towns = ['Chinon', 'Sancerre', 'Arbois', 'Cahors', 'Bandol']

await add('users', { email: 'swarm@example.com', password: 'swarm-pass-1' })
await add('users', { email: 'other@example.com', password: 'swarm-pass-2' })
const [estates, wines] = [[], []]
for (let n = 0; n < 24; n++) {
  estates.push(await add('estates', {
    name: `${pick(['Château', 'Clos', 'Mas'], n)} ${pick(places, n)}`,
    town: pick(towns, n),
    phone: `01 99 00 ${10 + n} ${87 - n}`,
    email: `domaine${n + 1}@example.com`,
    hectares: 4 + (n * 7) % 45,
    history: `Fondé en ${1850 + n * 5}, le domaine est resté dans la même famille.`,
  }))
}
for (let n = 0; n < 57; n++) {
  wines.push(await add('wines', {
    name: `${pick(['Gamay', 'Chenin', 'Syrah', 'Malbec', 'Viognier', 'Pinot', 'Grenache', 'Savagnin', 'Merlot'], n)} ${pick(places, n)}`,
    colour: pick(['Rouge', 'Blanc', 'Rouge', 'Rosé'], n),
    vintage: 2008 + (n * 5) % 16,
    price: 7 + (n * 37) % 110,
    estate: pick(estates, n),
    organic: n % 3 === 0,
    notes: `Arômes de ${pick(['cerise', 'poire', 'miel', 'poivre', 'violette'], n)}, à servir à ${10 + n % 8} degrés.`,
  }))
}
for (let n = 0; n < 26; n++) {
  await add('tastings', {
    name: `${pick(['Soirée', 'Atelier', 'Salon', 'Rencontre', 'Balade', 'Dîner', 'Foire'], n)} de ${pick(towns, n)}`,
    day: new Date(Date.UTC(2026, 0, 9 + n * 13, 12)).toISOString(),
    venue: pick(['Caveau', 'Halles', 'Orangerie'], n),
    seats: 8 + (n * 11) % 40,
    wines: [wines[n], wines[n + 26]],
    programme: `Visite du chai, puis ${3 + n % 4} vins commentés.`,
  })
}
process.exit(0)
