<?php
// Does what Shaarli's rewrite rules do in a web server, and serves /__dump.

define('STATE', getenv('STATE'));
chdir(getenv('SITE'));
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);

if ($path === '/__dump') {
    require 'autoload.php';
    $conf = new Shaarli\Config\ConfigManager();
    $bookmarks = [];
    foreach ((new Shaarli\Bookmark\BookmarkIO($conf))->read() as $one) {
        $bookmarks[] = [
            'id' => $one->getId(),
            'url' => $one->getUrl(),
            'title' => $one->getTitle(),
            'description' => $one->getDescription(),
            'tags' => $one->getTags(),
            'private' => $one->isPrivate(),
            'sticky' => $one->isSticky(),
        ];
    }
    header('Content-Type: application/json');
    exit(json_encode(['bookmark' => $bookmarks, 'account' => [['id' => 1] + $conf->get('credentials')]]));
}
if (preg_match('~^/(tpl|plugins|doc|inc)/~', $path) && !str_ends_with($path, '.php') && file_exists(".$path")) {
    return false;
}
$_SERVER['SCRIPT_NAME'] = '/index.php';
// PHP's own server gives the port that it listens on, and not the one that was asked for.
$_SERVER['SERVER_PORT'] = parse_url("//{$_SERVER['HTTP_HOST']}", PHP_URL_PORT) ?? 80;
require 'index.php';
