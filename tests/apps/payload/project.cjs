// Writes the Next.js project that serves Payload's admin panel and REST API into the current folder.
const fs = require('fs')
const path = require('path')

const config = "import config from '@payload-config'"
const importMap = "import { importMap } from '@import-map'"
const paths = { '@payload-config': ['./payload.config.js'], '@import-map': ['./app/importMap.js'] }
const files = {
  'jsconfig.json': JSON.stringify({ compilerOptions: { baseUrl: '.', paths } }),
  'next.config.js': `import { withPayload } from '@payloadcms/next/withPayload'
    // Without minifying and tracing, it builds in a fraction of the time.
    const webpack = (config) => ({
      ...config,
      cache: false,
      optimization: { ...config.optimization, minimize: false },
      plugins: config.plugins.filter((plugin) => plugin.constructor.name !== 'TraceEntryPointsPlugin'),
    })
    export default withPayload({ webpack, compress: false, experimental: { cpus: 1 } })`,
  'app/importMap.js': `import { CollectionCards } from '@payloadcms/next/rsc'
    export const importMap = { '@payloadcms/next/rsc#CollectionCards': CollectionCards }`,
  'app/(payload)/layout.js': `${config}; ${importMap}
    import '@payloadcms/next/css'
    import { handleServerFunctions, RootLayout } from '@payloadcms/next/layouts'
    async function serverFunction(args) {
      'use server'
      return handleServerFunctions({ ...args, config, importMap })
    }
    export default function Layout({ children }) {
      return <RootLayout config={config} importMap={importMap} serverFunction={serverFunction}>{children}</RootLayout>
    }`,
  'app/(payload)/admin/[[...segments]]/page.js': `${config}; ${importMap}
    import { generatePageMetadata, RootPage } from '@payloadcms/next/views'
    export const generateMetadata = (props) => generatePageMetadata({ ...props, config })
    export default function Page(props) { return RootPage({ ...props, config, importMap }) }`,
  'app/(payload)/admin/[[...segments]]/not-found.js': `${config}; ${importMap}
    import { NotFoundPage } from '@payloadcms/next/views'
    export default function NotFound(props) { return NotFoundPage({ ...props, config, importMap }) }`,
  'app/(payload)/api/[...slug]/route.js': `${config}
    import { REST_DELETE, REST_GET, REST_PATCH, REST_POST } from '@payloadcms/next/routes'
    export const GET = REST_GET(config)
    export const POST = REST_POST(config)
    export const PATCH = REST_PATCH(config)
    export const DELETE = REST_DELETE(config)`,
}
for (const [name, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(name), { recursive: true })
  fs.writeFileSync(name, text)
}
