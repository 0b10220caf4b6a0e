<?php
foreach ([
    'DB_TYPE' => 'mysql', 'DB_HOST' => 'localhost', 'DB_NAME' => 'ttrss', 'DB_USER' => 'ttrss', 'DB_PASS' => '',
    'MYSQL_CHARSET' => 'UTF8', 'CONFIG_VERSION' => 26, 'PLUGINS' => 'auth_internal, note', 'LOG_DESTINATION' => '',
    'SELF_URL_PATH' => "http://{$_SERVER['HTTP_HOST']}/", '_SKIP_SELF_URL_PATH_CHECKS' => true,
    '_TRANSLATION_OVERRIDE_DEFAULT' => 'fr_FR', 'SINGLE_USER_MODE' => false, 'SIMPLE_UPDATE_MODE' => false,
    'PHP_EXECUTABLE' => '/bin/false', 'LOCK_DIRECTORY' => getenv('STATE'), 'CACHE_DIR' => getenv('STATE') . '/cache',
    'ICONS_DIR' => getenv('STATE') . '/cache/feeds', 'ICONS_URL' => 'feed-icons', 'FORCE_ARTICLE_PURGE' => 0,
    'AUTH_AUTO_CREATE' => false, 'AUTH_AUTO_LOGIN' => true, 'SESSION_COOKIE_LIFETIME' => 86400,
    'ENABLE_REGISTRATION' => false, 'REG_NOTIFY_ADDRESS' => '', 'REG_MAX_USERS' => 0, 'DIGEST_SUBJECT' => '',
    'SMTP_FROM_NAME' => '', 'SMTP_FROM_ADDRESS' => '', 'CHECK_FOR_UPDATES' => false, 'ENABLE_GZIP_OUTPUT' => false,
    'EMPTY_FEED' => '<?xml version="1.0"?><rss version="2.0"><channel><title>Nouveau flux</title></channel></rss>',
] as $name => $value) {
    defined($name) || define($name, $value);
}
array_map('stream_wrapper_unregister', array_intersect(stream_get_wrappers(), ['http', 'https', 'ftp', 'ftps']));
