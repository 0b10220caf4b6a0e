<?php
// A studio's wiki: four projects, and three pages each of users and recent changes.

$conf_folder = getenv('STATE') . '/conf';
$projects = ['footbridge', 'greenhouse', 'library', 'playground'];
$topics = ['brief', 'budget', 'contacts', 'drainage', 'lighting', 'materials', 'minutes', 'permits', 'risks', 'schedule', 'survey'];
$given = ['Alma', 'Bruno', 'Carys', 'Dario', 'Elke', 'Farid', 'Greta', 'Idris', 'Juno', 'Kofi', 'Petra', 'Tomas'];
$families = ['Novak', 'Ellery', 'Sandoval', 'Whitlock'];

// The lowest cost keeps a sign-in cheap.
$hashed = fn ($secret) => password_hash($secret, PASSWORD_BCRYPT, ['cost' => 4]);
$users = [
    'swarm:' . $hashed('swarm-pass-1') . ':Sam Warm:swarm@example.com:admin,user',
    'other:' . $hashed('swarm-pass-2') . ':Olive Therr:other@example.com:user',
];
$unused = $hashed('not-for-the-audit');
$logins = [];
foreach ($given as $i => $first) {
    foreach ($families as $j => $last) {
        $logins[] = $login = strtolower("$first.$last");
        $users[] = "$login:$unused:$first $last:$login@example.org:user," . $projects[($i + $j) % 4];
    }
}
file_put_contents("$conf_folder/users.auth.php", implode("\n", $users) . "\n");
file_put_contents("$conf_folder/acl.auth.php", "*\t@ALL\t0\n*\t@user\t16\nmanagement:*\t@user\t0\n");
file_put_contents("$conf_folder/local.php", "<?php\n\$conf['title'] = 'Studio wiki';\n\$conf['license'] = '';\n");

$_SERVER['REMOTE_ADDR'] = '127.0.0.1';
define('NOSESSION', true);
require getenv('SITE') . '/inc/init.php';

$pages = [];
$links = '';
foreach ($projects as $p => $project) {
    $list = '';
    foreach ($topics as $t => $topic) {
        $owner = $given[($p + $t) % 12] . ' ' . $families[$t % 4];
        $week = 3 + 4 * $t + $p;
        $pages["$project:$topic"] = '====== ' . ucfirst("$project $topic") . " ======\n\n"
            . "$owner looks after this page for the [[start|$project]].\n\n"
            . "===== Next steps =====\n\n  * Send the client a draft in week $week.\n  * Agree on changes at the site meeting.\n";
        $list .= "  * [[$topic]]\n";
    }
    $pages["$project:start"] = '====== ' . ucfirst($project) . " ======\n\n$list";
    $links .= "  * [[$project:start|" . ucfirst($project) . "]]\n";
}
$pages['management:fees'] = "====== Fees ======\n\nFor partners only. The day rate rises to 640 in April.\n";
$pages['management:hiring'] = "====== Hiring ======\n\nFor partners only. We are looking for a second surveyor.\n";
$pages['start'] = "====== Studio wiki ======\n\n===== Projects =====\n\n$links\n"
    . "===== Partners only =====\n\n  * [[management:fees]]\n  * [[management:hiring]]\n";

// Written with their dates, since a save would put them all in the same second.
$n = 0;
foreach ($pages as $id => $text) {
    $time = time() - 3600 * (count($pages) - $n);
    $_SERVER['REMOTE_USER'] = $logins[$n++ * 7 % 48];
    io_saveFile(wikiFN($id), $text);
    touch(wikiFN($id), $time);
    io_saveFile(wikiFN($id, $time), $text);
    addLogEntry($time, $id, DOKU_CHANGE_TYPE_CREATE, 'First draft', '', null, strlen($text));
}
foreach (array_keys($pages) as $id) {
    idx_addPage($id);
}

$colours = ['moss' => '5a7d3c', 'brick' => 'a4452f', 'slate' => '55626e', 'amber' => 'e0a021', 'chalk' => 'f1eee4'];
$chunk = fn ($body) => pack('N', strlen($body) - 4) . $body . pack('N', crc32($body));
$n = 0;
foreach ($colours as $name => $colour) {
    $pixels = gzcompress(str_repeat("\0" . str_repeat(hex2bin($colour), 48), 48));
    $png = "\x89PNG\r\n\x1a\n" . $chunk('IHDR' . pack('NNC5', 48, 48, 8, 2, 0, 0, 0)) . $chunk("IDAT$pixels") . $chunk('IEND');
    $id = "swatch_$name.png";
    $time = time() - 86400 * (4 + $n++);
    io_saveFile(mediaFN($id), $png);
    touch(mediaFN($id), $time);
}
