<?php
// A town magazine with 6 sections, 66 articles, 24 keywords and 34 authors. Run in ecrire/, once for each step.

$step = $argv[1];
$_SERVER += ['REQUEST_URI' => '/ecrire/', 'REQUEST_METHOD' => 'GET', 'HTTP_HOST' => '127.0.0.1'];
if ($step === 'tables') {
    define('_ECRIRE_INSTALL', '1');
    $_GET['exec'] = 'install';
}
define('_ESPACE_PRIVE', true);
require '../vendor/autoload.php';
require 'inc_version.php';
foreach (['base/abstract_sql', 'base/create', 'inc/install', 'inc/plugin', 'inc/filtres', 'inc/autoriser'] as $file) {
    include_spip($file);
}

if ($step === 'tables') {
    require 'install/etape_3.php';
    if ($failure = install_bases('', '', '', 'sqlite3', 'new_spip', 'spip', 0777)) {
        throw new Exception($failure);
    }
    rename(_FILE_CONNECT_TMP, '../config/connect.php');
    rename(_FILE_CHMOD_TMP, '../config/chmod.php');
    exit;
}
// The cached settings are those of the step before.
lire_metas();
if ($step === 'plugins') {
    charger_fonction('config', 'inc')();
    actualise_plugins_actifs();
    exit;
}

ob_start();
plugin_installes_meta();
ob_end_clean();
$settings = ['nom_site' => 'La Gazette du Port', 'langue_site' => 'fr', 'email_webmaster' => 'gazette@example.com'];
$settings += array_fill_keys(['articles_soustitre', 'articles_descriptif', 'articles_chapeau', 'articles_mots'], 'oui');
$settings += ['rubriques_descriptif' => 'oui', 'rubriques_texte' => 'oui'];
foreach ($settings as $name => $value) {
    ecrire_meta($name, $value);
}
effacer_meta('nouvelle_install');

include_spip('auth/spip');
auth_spip_initialiser_secret();
foreach ([['swarm', 'swarm-pass-1', '0minirezo'], ['other', 'swarm-pass-2', '1comite']] as [$login, $password, $role]) {
    $account = ['nom' => ucfirst($login), 'login' => $login, 'email' => "$login@example.com", 'statut' => $role];
    $id = sql_insertq('spip_auteurs', $account + ['source' => 'spip', 'lang' => 'fr']);
    auth_spip_modifier_pass($login, $password, $id) or throw new Exception("no password for $login");
}
$first = ['Anne', 'Basile', 'Chloé', 'Denis', 'Fanny', 'Gaspard', 'Inès'];
$last = ['Morel', 'Aubry', 'Vidal', 'Caron', 'Perrin'];
for ($n = 0; $n < 32; $n++) {
    sql_insertq('spip_auteurs', [
        'nom' => $first[$n % 7] . ' ' . $last[$n % 5],
        'email' => strtolower($last[$n % 5]) . "$n@example.com",
        'bio' => 'Écrit pour la gazette depuis ' . (2000 + $n % 20),
        'statut' => '1comite',
    ]);
}
foreach (['Vie locale', 'Culture', 'Sports', 'Nature', 'Commerce', 'Histoire'] as $n => $title) {
    $section = ['titre' => $title, 'descriptif' => "Cahier $n", 'texte' => "Les nouvelles du cahier $title."];
    sql_insertq('spip_rubriques', $section + ['id_secteur' => $n + 1, 'statut' => 'publie', 'lang' => 'fr']);
}
$places = ['du port', 'de la halle', 'du phare', 'des dunes', 'du moulin', 'de la gare'];
foreach (['Quartiers', 'Sentiers'] as $title) {
    $group = ['titre' => $title, 'tables_liees' => 'articles', 'minirezo' => 'oui', 'comite' => 'oui', 'forum' => 'non'];
    sql_insertq('spip_groupes_mots', $group + ['unseul' => 'non', 'obligatoire' => 'non']);
}
for ($n = 0; $n < 24; $n++) {
    sql_insertq('spip_mots', [
        'titre' => ['Rue', 'Place', 'Quai', 'Chemin'][intdiv($n, 6)] . ' ' . $places[$n % 6],
        'descriptif' => "Secteur $n",
        'texte' => 'Voir le plan ' . ($n % 4 + 1),
        'id_groupe' => $n < 18 ? 1 : 2,
        'type' => $n < 18 ? 'Quartiers' : 'Sentiers',
    ]);
}
$topics = ['Marché', 'Concert', 'Travaux', 'Course', 'Visite', 'Atelier', 'Brocante', 'Lecture', 'Repas', 'Bal', 'Forum'];
for ($n = 0; $n < 66; $n++) {
    $date = date('Y-m-d H:i:s', strtotime('2025-01-06 09:00 +' . $n * 37 % 400 . ' days'));
    $id = sql_insertq('spip_articles', [
        'titre' => $topics[$n % 11] . ' ' . $places[$n % 6],
        'soustitre' => 'Épisode ' . ($n + 1),
        'descriptif' => 'En bref, page ' . ($n % 9 + 1),
        'chapo' => 'Les habitants étaient au rendez-vous.',
        'texte' => 'La rencontre a réuni ' . (20 + $n * 7) . ' personnes.',
        'id_rubrique' => $n % 6 + 1,
        'id_secteur' => $n % 6 + 1,
        'statut' => ['publie', 'publie', 'publie', 'prop', 'prepa'][$n % 5],
        'date' => $date,
        'date_modif' => $date,
        'lang' => 'fr',
    ]);
    $link = ['objet' => 'article', 'id_objet' => $id];
    sql_insertq('spip_auteurs_liens', $link + ['id_auteur' => $n < 36 ? 1 : $n - 34]);
    sql_insertq('spip_mots_liens', $link + ['id_mot' => $n % 12 + 1]);
}
// Or else the first edit would date every section.
include_spip('inc/rubriques');
calculer_rubriques();
