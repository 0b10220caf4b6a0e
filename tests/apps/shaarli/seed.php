<?php
// A cook's bookmarks: three pages of them, some private.

define('STATE', getenv('STATE'));
chdir(getenv('SITE'));
require 'autoload.php';
foreach (['Utils', 'bookmark/LinkUtils', 'http/UrlUtils'] as $file) {
    require_once "application/$file.php";
}

$conf = new Shaarli\Config\ConfigManager();
$settings = [
    'credentials.login' => 'swarm',
    'credentials.salt' => 'for-tests-only',
    'credentials.hash' => sha1('swarm-pass-1' . 'swarm' . 'for-tests-only'),
    'general.title' => 'Carnet de cuisine',
    'general.timezone' => 'Europe/Paris',
    'general.enable_async_metadata' => false,
    'general.retrieve_description' => false,
    'translation.language' => 'fr',
    'thumbnails.mode' => 'none',
    'updates.check_updates' => false,
    'api.enabled' => false,
    'api.secret' => 'for-tests-only',
];
foreach ($settings as $name => $value) {
    $conf->set($name, $value);
}
$conf->write(true);

$dishes = ['Tarte', 'Soupe', 'Gratin', 'Salade', 'Velouté', 'Quiche'];
$produce = ['poireaux', 'carottes', 'courgettes', 'tomates', 'céleri', 'potiron', 'fenouil', 'navets', 'cèpes'];
$seasons = ['printemps', 'été', 'automne', 'hiver'];
$bookmarks = new Shaarli\Bookmark\BookmarkArray();
for ($n = 0; $n < 54; $n++) {
    [$dish, $made_of] = [$dishes[$n % 6], $produce[intdiv($n, 6)]];
    $bookmarks[] = (new Shaarli\Bookmark\Bookmark())
        ->setId($n)
        ->setCreated(new DateTime('2025-03-01 10:00 +' . 17 * $n . ' hours'))
        ->setTitle("$dish de $made_of")
        ->setUrl("https://recettes.example/fiche/" . (100 + $n))
        ->setDescription('Pour ' . (2 + $n % 5) . ' personnes, en ' . (20 + 5 * ($n % 7)) . ' minutes.')
        ->setTags([mb_strtolower($dish), $seasons[$n % 4]])
        ->setPrivate($n % 5 === 0);
}
$bookmarks->reorder();
(new Shaarli\Bookmark\BookmarkIO($conf))->write($bookmarks);
