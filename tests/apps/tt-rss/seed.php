<?php
// Fills the database with two readers' feeds, articles, labels and filters: seed.php SCHEMA.sql

$db = new PDO('mysql:host=localhost;dbname=ttrss;charset=utf8');
$db->exec(file_get_contents($argv[1]));
$db->exec('DELETE FROM ttrss_feeds; DELETE FROM ttrss_users');
$db->exec("UPDATE ttrss_prefs SET def_value = 'fr_FR' WHERE pref_name = 'USER_LANGUAGE'");
// So that the first page is the same however old the seed is.
$db->exec("UPDATE ttrss_prefs SET def_value = '200000' WHERE pref_name = 'FRESH_ARTICLE_MAX_AGE'");

function add(string $table, array $row): int
{
    global $db;
    $marks = implode(', ', array_fill(0, count($row), '?'));
    $db->prepare("INSERT INTO ttrss_$table (" . implode(', ', array_keys($row)) . ") VALUES ($marks)")
        ->execute(array_values($row));
    return (int) $db->lastInsertId();
}

const FEEDS = [
    'Cuisine' => ['Le Fournil', 'Marmites et terroirs'],
    'Sciences' => ['Ciel du soir', 'La Paillasse', 'Océans'],
    'Voyages' => ['Carnets de train', 'Sentiers'],
];
const SUBJECTS = ['Le levain', 'La comète', 'Le marché', 'La marée', 'Le viaduc', 'La récolte', 'Le glacier'];
const ANGLES = ['en hiver', 'en dix questions', 'vu de près', 'pour les débutants', 'à Brest', 'au fil des siècles'];
const AUTHORS = ['Anaïs Roche', 'Benoît Faure', 'Chloé Marin', 'Désiré Petit'];

foreach (['swarm', 'other', 'amelie', 'bruno', 'camille', 'didier', 'elodie', 'fabien'] as $u => $login) {
    $password = $u < 2 ? 'swarm-pass-' . ($u + 1) : bin2hex(random_bytes(8));
    $own = ['owner_uid' => add('users', [
        'id' => $u + 1, 'login' => $login, 'salt' => 'sel', 'pwd_hash' => 'MODE2:' . hash('sha256', "sel$password"),
        'access_level' => $u ? 0 : 10, 'email' => "$login@example.com", 'full_name' => ucfirst($login),
        'created' => sprintf('2024-%02d-10 09:00', $u * 5 % 12 + 1),
    ])];
    if ($u >= 2) {
        continue;
    }
    $labels = [];
    foreach (['À relire', 'Idées', 'Recettes', 'Travail', 'Vacances'] as $caption) {
        $labels[] = add('labels2', $own + ['caption' => $caption]);
    }
    foreach (['Publicité' => 'promo', 'Astronomie' => 'comète', 'Bretagne' => 'Brest'] as $title => $word) {
        $filter = ['filter_id' => add('filters2', $own + ['title' => $title])];
        add('filters2_rules', $filter + ['reg_exp' => $word, 'filter_type' => 1, 'match_on' => '["0"]']);
        add('filters2_actions', $filter + ['action_id' => $word === 'promo' ? 2 : 3]);
    }
    $feeds = [];
    foreach (FEEDS as $category => $titles) {
        $category = add('feed_categories', $own + ['title' => $category]);
        foreach ($titles as $title) {
            $site = 'https://site' . (count($feeds) + 1) . '.example';
            $feeds[] = add('feeds', $own + [
                'title' => $title, 'cat_id' => $category, 'feed_url' => "$site/rss", 'site_url' => $site,
                'last_updated' => gmdate('Y-m-d H:i'), 'update_interval' => [60, 240, 1440][count($feeds) % 3],
            ]);
        }
    }
    for ($n = 0; $n < ($u ? 20 : 84); $n++) {
        $title = SUBJECTS[$n * 3 % 7] . ' ' . ANGLES[$n % 6] . ($n < 42 ? '' : ', la suite');
        $at = gmdate('Y-m-d H:i', time() - 600 - $n * 1500);
        $entry = add('entries', [
            'title' => $title, 'guid' => "$login-$n", 'link' => "https://articles.example/$n", 'content_hash' => $n,
            'content' => "<p>$title : notre dossier numéro $n.</p>", 'author' => AUTHORS[$n % 4], 'lang' => 'fr',
            'updated' => $at, 'date_entered' => $at, 'date_updated' => $at,
        ]);
        $tag = ['dossier', 'enquête', 'portrait'][$n % 3];
        $article = add('user_entries', $own + [
            'ref_id' => $entry, 'uuid' => '', 'feed_id' => $feeds[$n % 2 ? $n % 5 + 2 : $n % 4 / 2], 'tag_cache' => $tag,
            'label_cache' => '', 'marked' => (int) ($n % 9 == 4), 'published' => (int) ($n % 13 == 5),
            'unread' => (int) ($n % 8 != 7), 'note' => $n % 11 == 3 ? 'À montrer à Camille.' : null,
        ]);
        add('tags', $own + ['tag_name' => $tag, 'post_int_id' => $article]);
        if ($n % 6 == 2) {
            add('user_labels2', ['label_id' => $labels[$n % 5], 'article_id' => $entry]);
        }
    }
}
