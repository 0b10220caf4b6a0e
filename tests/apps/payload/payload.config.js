import { sqliteAdapter } from '@payloadcms/db-sqlite'
import { fr } from '@payloadcms/translations/languages/fr'
import { buildConfig } from 'payload'

const field = (name, label, type = 'text', more = {}) => ({ name, label, type, ...more })
const name = field('name', 'Nom', 'text', { required: true })
const collection = (slug, singular, plural, defaultColumns, fields) => ({
  slug,
  labels: { singular, plural },
  admin: { useAsTitle: 'name', defaultColumns },
  lockDocuments: false,
  fields: [name, ...fields],
})

export default buildConfig({
  secret: 'for-tests-only',
  telemetry: false,
  graphQL: { disable: true },
  typescript: { autoGenerate: false },
  admin: { user: 'users', avatar: 'default', dateFormat: 'dd/MM/yyyy', importMap: { autoGenerate: false } },
  i18n: { supportedLanguages: { fr }, fallbackLanguage: 'fr' },
  db: sqliteAdapter({ client: { url: `file:${process.env.DATABASE}` }, busyTimeout: 30000 }),
  collections: [
    collection('wines', 'Vin', 'Vins', ['name', 'colour', 'vintage', 'price', 'estate'], [
      field('colour', 'Couleur', 'select', { options: ['Rouge', 'Blanc', 'Rosé'] }),
      field('vintage', 'Millésime', 'number'),
      field('price', 'Prix', 'number', { min: 0 }),
      field('estate', 'Domaine', 'relationship', { relationTo: 'estates' }),
      field('organic', 'Biologique', 'checkbox'),
      field('notes', 'Commentaire', 'textarea'),
    ]),
    collection('estates', 'Domaine', 'Domaines', ['name', 'town', 'phone', 'hectares'], [
      field('town', 'Commune'),
      field('phone', 'Téléphone'),
      field('email', 'Courriel', 'email'),
      field('hectares', 'Hectares', 'number'),
      field('history', 'Histoire', 'textarea'),
    ]),
    collection('tastings', 'Dégustation', 'Dégustations', ['name', 'day', 'venue', 'seats'], [
      field('day', 'Jour', 'date'),
      field('venue', 'Lieu'),
      field('seats', 'Places', 'number'),
      field('wines', 'Vins', 'relationship', { relationTo: 'wines', hasMany: true }),
      field('programme', 'Programme', 'textarea'),
    ]),
    {
      slug: 'users',
      labels: { singular: 'Compte', plural: 'Comptes' },
      admin: { useAsTitle: 'email' },
      // Sign-ins at the same moment would overwrite each other's sessions.
      auth: { useSessions: false, maxLoginAttempts: 0 },
      fields: [],
    },
  ],
})
