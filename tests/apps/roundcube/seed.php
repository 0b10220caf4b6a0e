<?php
// Gives each account 64 contacts in four groups, three identities and six canned replies: seed.php SITE.

require "$argv[1]/program/include/iniset.php";

const FIRST = ['Anke', 'Bodo', 'Cora', 'Dirk', 'Edda', 'Falk', 'Gesa', 'Hauke'];
const LAST = ['Ahlers', 'Brandt', 'Claasen', 'Dreyer', 'Eilers', 'Focke', 'Gerdes', 'Harms', 'Iben', 'Janssen', 'Kruse'];
const FIRMS = ['Werft Nord', 'Deichbau Leer', 'Teehaus Emden', 'Mühle Aurich', 'Hafenamt'];
const JOBS = ['Einkauf', 'Vertrieb', 'Buchhaltung'];

$db = rcmail::get_instance()->get_dbh();
foreach (['swarm', 'other'] as $name) {
    $db->query("INSERT INTO users (username, mail_host, language) VALUES (?, 'localhost', 'de_DE')", $name);
    $user = new rcube_user($db->insert_id('users'));
    foreach (['Kontor', 'Lager', 'Versand'] as $n => $desk) {
        $user->insert_identity([
            'name' => "$desk Ost", 'email' => strtolower("$name.$desk@example.com"), 'standard' => (int) !$n,
            'organization' => 'Reederei Ost', 'reply-to' => 'post@example.com', 'signature' => "Grüße aus dem Team $desk",
        ]);
    }
    foreach (['Absage', 'Angebot', 'Dank', 'Mahnung', 'Termin', 'Urlaub'] as $topic) {
        $user->insert_response(['name' => $topic, 'data' => "Zum Thema $topic melden wir uns morgen.", 'is_html' => 0]);
    }
    $book = new rcube_contacts($db, $user->ID);
    $groups = array_map(fn ($group) => $book->create_group($group)['id'], ['Kunden', 'Lieferanten', 'Presse', 'Verein']);
    for ($n = 0; $n < 64; $n++) {
        [$first, $last] = [FIRST[$n % 8], LAST[$n % 11]];
        $id = $book->insert([
            'name' => "$first $last", 'firstname' => $first, 'surname' => $last,
            'email:home' => [strtolower("$first.$last@example.com")], 'phone:home' => ['0491 ' . (5000 + 37 * $n)],
            'organization' => FIRMS[$n % 5], 'jobtitle' => JOBS[$n % 3], 'notes' => 'Seit der Messe ' . (2010 + $n % 14),
            'birthday' => sprintf('%d-%02d-%02d', 1960 + $n % 35, $n % 12 + 1, $n % 27 + 1),
        ]);
        $book->add_to_group($groups[$n % 7 % 4], [$id]);
    }
}
