<?php
// Stands in for wp-config.php. STATE is the folder with the database and the uploads.
define('DB_HOST', 'localhost:' . getenv('STATE') . '/db/socket');
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
$table_prefix = 'wp_';

// Its absolute links must name the port that the browser used, which may be a proxy's.
define('WP_HOME', "http://{$_SERVER['HTTP_HOST']}");
define('WP_SITEURL', WP_HOME);
define('WP_CONTENT_DIR', getenv('STATE') . '/www/wp-content');
define('WPMU_PLUGIN_DIR', __DIR__ . '/mu-plugins');
define('WP_DEFAULT_THEME', 'twentytwentyone');

// All starts share the installed files.
define('DISALLOW_FILE_MODS', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('DISABLE_WP_CRON', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);
