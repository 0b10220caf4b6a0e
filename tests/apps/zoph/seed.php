<?php
// Fills Zoph's database with the photos of a rowing club: seed.php SCHEMA.sql SITE

$db = new PDO('mysql:host=localhost;dbname=zoph;charset=utf8');
$db->exec(file_get_contents($argv[1]));

// Debian's schema is older than the program, whose home page needs the last of these.
const CLI = true;
chdir($argv[2]);
require 'classes/settings.inc.php';
require 'autoload.inc.php';
db\db::setLoginDetails('localhost', 'zoph', 'zoph', '', 'zoph_');
foreach ([new tables\sets(), new tables\photo_sets(), new tables\view_albums_details()] as $table) {
    $db->exec((string) $table->getStructure());
}

function add(string $table, array $row): int
{
    global $db;
    $columns = implode('`, `', array_keys($row));
    $marks = implode(', ', array_fill(0, count($row), '?'));
    $db->prepare("INSERT INTO zoph_$table (`$columns`) VALUES ($marks)")->execute(array_values($row));
    return (int) $db->lastInsertId();
}

function pick(array $items, int $n)
{
    return array_values($items)[$n % count($items)];
}

// A boat on water, in each of the three sizes that Zoph keeps. Answers the bytes of the largest.
function draw(string $name, int $n): int
{
    $folder = getenv('STATE') . '/images/club';
    $image = imagecreatetruecolor(640, 480);
    imagefill($image, 0, 0, imagecolorallocate($image, 140 + $n * 7 % 90, 190 + $n * 3 % 40, 235));
    imagefilledrectangle($image, 0, 260, 640, 480, imagecolorallocate($image, 30, 70 + $n * 5 % 70, 120));
    imagefilledellipse($image, 160 + $n * 37 % 320, 340, 280, 24, imagecolorallocate($image, 240, $n * 29 % 240, 60));
    imagejpeg($image, "$folder/$name");
    foreach (['mid' => 480, 'thumb' => 120] as $size => $width) {
        is_dir("$folder/$size") || mkdir("$folder/$size");
        imagejpeg(imagescale($image, $width), "$folder/$size/{$size}_$name");
    }
    return filesize("$folder/$name");
}

foreach (['interface.title' => 'Aldwater Rowing Club', 'feature.comments' => 'true'] as $name => $value) {
    add('conf', ['conf_id' => $name, 'value' => $value]);
}

$places = [];
foreach (['Aldwater' => ['Boathouse', 'Weir Pool', 'Town Bridge', 'Clubroom'],
    'Brackmouth' => ['Harbour Steps', 'Long Reach', 'Ferry Slip'],
    'Corley' => ['Regatta Lake', 'Finish Tower', 'Camping Field']] as $city => $titles) {
    $parent = add('places', ['parent_place_id' => 1, 'title' => $city, 'city' => $city, 'country' => 'England']);
    foreach ($titles as $n => $title) {
        $places[] = add('places', [
            'parent_place_id' => $parent, 'title' => $title, 'address' => (3 + 4 * $n) . ' River Lane',
            'address2' => pick(['North bank', 'South bank'], $n), 'city' => $city, 'state' => 'Wessex',
            'zip' => "{$city[0]}W$n 4RC", 'country' => 'England', 'notes' => 'Trailers park by the gate.',
        ]);
    }
}

$circles = [];
foreach (['Juniors', 'Seniors', 'Coaches'] as $name) {
    $circles[] = add('circles', ['circle_name' => $name, 'description' => "The club's " . strtolower($name)]);
}
$people = [];
$firstNames = ['Ada', 'Bruno', 'Chloé', 'Dev', 'Edith', 'Femi', 'Greta', 'Hugo', 'Inês', 'Jonas', 'Kira'];
$lastNames = ['Abbott', 'Baird', 'Castell', 'Dunmore', 'Ekwueme', 'Farrow', 'Gale', 'Holm', 'Marsh', 'Novak',
    'Pryce', 'Rowe', 'Sandhu'];
for ($n = 0; $n < 26; $n++) {
    $people[] = $person = add('people', [
        'first_name' => pick($firstNames, $n), 'last_name' => pick($lastNames, $n),
        'middle_name' => pick(['Lee', 'Jo', 'Ray'], $n), 'called' => pick(['Bow', 'Stroke', 'Cox', 'Skip'], $n),
        'gender' => 2 - $n % 11 % 2, 'dob' => sprintf('%d-%02d-%02d', 1968 + $n * 7 % 40, 1 + $n % 12, 2 + $n),
        'email' => "member$n@example.com", 'notes' => 'Joined in ' . (2010 + $n % 12), 'home_id' => pick($places, $n),
    ]);
    if ($n < 15) {
        add('circles_people', ['circle_id' => pick($circles, $n), 'person_id' => $person]);
    }
}

$shared = add('groups', ['group_name' => 'Members', 'description' => 'See the regattas and the training']);
add('groups', ['group_name' => 'Committee', 'description' => 'Officers of the club']);
add('groups', ['group_name' => 'Parents', 'description' => 'Families of the juniors']);
$albums = [];
foreach (['Regattas' => ['Spring Head', 'Corley Sprints', 'Autumn Fours'], 'Training' => ['Winter Camp', 'Novices'],
    'Club Life' => ['Annual Dinner', 'Boat Repairs']] as $name => $children) {
    $ids = [$parent = add('albums', ['parent_album_id' => 1, 'album' => $name, 'album_description' => "All of $name"])];
    foreach ($children as $child) {
        $ids[] = $albums[] = add('albums', [
            'parent_album_id' => $parent, 'album' => $child, 'album_description' => "Pictures from $child",
            'sortname' => strtolower($child),
        ]);
    }
    foreach ($name === 'Club Life' ? [] : $ids as $id) {
        add('group_permissions', ['group_id' => $shared, 'album_id' => $id, 'access_level' => 5]);
    }
}
add('group_permissions', ['group_id' => $shared, 'album_id' => 1, 'access_level' => 5]);
$categories = [];
foreach (['Racing', 'Portraits', 'Boats', 'Weather', 'Wildlife', 'Trophies'] as $name) {
    $categories[] = add('categories', [
        'parent_category_id' => 1, 'category' => $name, 'category_description' => "$name through the years",
        'sortname' => strtolower($name),
    ]);
}

$db->prepare("UPDATE zoph_users SET user_name = 'swarm', password = ?, person_id = ?")
    ->execute([password_hash('swarm-pass-1', PASSWORD_DEFAULT), $people[0]]);
$other = add('users', [
    'user_name' => 'other', 'password' => password_hash('swarm-pass-2', PASSWORD_DEFAULT), 'person_id' => $people[1],
    'browse_people' => 1, 'browse_places' => 1, 'edit_organizers' => 1, 'leave_comments' => 1,
    'lastnotify' => '2024-01-10 09:00:00',
]);
add('prefs', ['user_id' => $other]);
add('groups_users', ['group_id' => $shared, 'user_id' => $other]);

$subjects = ['Eight', 'Coxed four', 'Double scull', 'Pair', 'Quad', 'Single scull', 'Launch', 'Skiff'];
$moments = ['at dawn', 'at the start', 'under the bridge', 'in the rain', 'on the line', 'in fog', 'turning',
    'at the raft', 'heading home'];
for ($n = 0; $n < 66; $n++) {
    $name = sprintf('club_%03d.jpg', $n + 1);
    $title = pick($subjects, $n) . ' ' . pick($moments, $n);
    $photo = add('photos', [
        'name' => $name, 'path' => 'club', 'width' => 640, 'height' => 480, 'size' => draw($name, $n),
        'title' => $title, 'description' => "$title, taken for the newsletter.",
        'view' => pick(['Upstream', 'Downstream', 'From the bank'], $n),
        'date' => gmdate('Y-m-d', gmmktime(0, 0, 0, 3, 1 + $n * 29 % 67 * 6, 2023)),
        'time' => sprintf('%02d:%02d:00', 7 + $n % 11, $n * 13 % 60),
        'photographer_id' => pick($people, $n % 5), 'location_id' => pick($places, $n),
    ]);
    add('photo_albums', ['photo_id' => $photo, 'album_id' => $n < 28 ? $albums[0] : pick(array_slice($albums, 1), $n)]);
    add('photo_categories', ['photo_id' => $photo, 'category_id' => pick($categories, $n % 2 ? intdiv($n, 2) : 0)]);
    add('photo_people', ['photo_id' => $photo, 'person_id' => pick($people, $n), 'position' => 1]);
    if ($n % 3 === 0) {
        add('photo_ratings', ['photo_id' => $photo, 'user_id' => $other, 'rating' => 1 + $n * 7 % 10]);
    }
    if ($n % 5 === 0) {
        $comment = add('comments', [
            'user_id' => $n % 2 ? $other : 1, 'comment_date' => '2024-05-01 12:00:00', 'subject' => "About $title",
            'comment' => pick(['One for the clubroom wall.', 'Who is in the bow seat?', 'A cold morning.'], $n),
        ]);
        add('photo_comments', ['photo_id' => $photo, 'comment_id' => $comment]);
    }
}

$set = add('pageset', ['title' => 'Club history', 'date' => '2024-01-10 09:00:00', 'user' => 1]);
foreach (['The first boathouse', 'The great flood', 'Our first medal', 'The new fleet'] as $n => $title) {
    $page = add('pages', ['title' => $title, 'text' => "$title, as members recall it.", 'date' => '2024-01-10 09:00:00']);
    add('pages_pageset', ['pageset_id' => $set, 'page_id' => $page, 'page_order' => $n + 1]);
}
