<?php
// Fills Zabbix's database with the machines of a group of clinics: seed.php FOLDER_OF_SCHEMA

$db = new PDO('mysql:host=localhost;dbname=zabbix;charset=utf8mb4');
// PDO knows no DELIMITER.
$results = $db->query(preg_replace('~^DELIMITER \$\$.*?^DELIMITER ;~ms', '', implode(gzfile("$argv[1]/schema.sql.gz"))));
while ($results->nextRowset());
// Of the stock data, this leaves out the hundreds of templates.
foreach (gzfile("$argv[1]/data.sql.gz") as $line) {
    if (preg_match('~^INSERT INTO `(role|role_rule|users|usrgrp|users_groups|hstgrp|config|graph_theme|config_autoreg_tls)`~', $line)) {
        $db->exec($line);
    }
}

function add(string $table, array $row): void
{
    global $db;
    $marks = implode(', ', array_fill(0, count($row), '?'));
    $db->prepare("INSERT INTO $table (`" . implode('`, `', array_keys($row)) . "`) VALUES ($marks)")->execute(array_values($row));
}

$db->exec("UPDATE config SET default_lang = 'fr_FR', server_check_interval = 0, login_attempts = 32");
$db->exec("UPDATE users SET passwd = ''");
add('usrgrp', ['usrgrpid' => 20, 'name' => 'Exploitation']);
foreach ([11 => ['swarm', 'swarm-pass-1'], 12 => ['other', 'swarm-pass-2']] as $userid => [$username, $password]) {
    $passwd = password_hash($password, PASSWORD_BCRYPT);
    $shown = ['rows_per_page' => 20, 'url' => 'zabbix.php?action=host.list', 'autologout' => '0', 'refresh' => '0'];
    add('users', compact('userid', 'username', 'passwd') + ['roleid' => 2] + $shown);
    add('users_groups', ['id' => $userid, 'usrgrpid' => 20, 'userid' => $userid]);
}

$towns = ['Brest', 'Vannes', 'Lorient', 'Royan', 'Dieppe', 'Sète', 'Bayonne'];
foreach ($towns as $n => $town) {
    add('hstgrp', ['groupid' => 100 + $n, 'name' => "Clinique de $town"]);
    add('rights', ['rightid' => 1 + $n, 'groupid' => 20, 'permission' => 3, 'id' => 100 + $n]);
}
$uses = ['Accueil', 'Radiologie', 'Pharmacie', 'Archives', 'Laboratoire', 'Paie', 'Urgences', 'Messagerie'];
$measures = ['Charge', 'Mémoire libre', 'Température', 'Sessions', 'Espace disque', 'Latence'];
$itemid = 1000;
for ($n = 0; $n < 54; $n++) {
    $hostid = 20000 + $n;
    $name = $uses[$n % 8] . ' ' . $towns[$n % 7];
    $host = ['host' => sprintf('srv-%03d', $n * 37 % 101), 'status' => (int) ($n % 6 == 5)];
    add('hosts', compact('hostid', 'name') + $host + ['name_upper' => mb_strtoupper($name), 'description' => 'Baie ' . ($n % 9 + 1)]);
    add('hosts_groups', ['hostgroupid' => $n + 1, 'hostid' => $hostid, 'groupid' => 100 + $n % 7]);
    add('host_tag', ['hosttagid' => $n + 1, 'hostid' => $hostid, 'tag' => 'usage', 'value' => $uses[$n % 8]]);
    add('interface', ['interfaceid' => $n + 1, 'hostid' => $hostid, 'main' => 1, 'type' => 1, 'ip' => '192.0.2.' . ($n + 10)]);
    foreach (array_slice($measures, 0, 3 + $n % 4) as $m => $measure) {
        $item = ['itemid' => ++$itemid, 'hostid' => $hostid, 'type' => 2, 'name' => $measure, 'key_' => "mesure.$m", 'value_type' => 3];
        $item += ['name_upper' => mb_strtoupper($measure), 'description' => "Relevé sur $name", 'history' => (7 + $m) . 'd'];
        add('items', $item + ['params' => '', 'posts' => '', 'headers' => '']);
        add('item_rtdata', ['itemid' => $itemid]);
    }
}
$works = ['Mise à jour', 'Câblage', 'Essai onduleur', 'Sauvegarde', 'Migration', 'Inventaire', 'Climatisation'];
for ($n = 1; $n <= 45; $n++) {
    $since = 1767225600 + $n * 17 % 47 * 7 * 86400;
    $work = ['name' => $works[$n % 7] . " lot $n", 'description' => 'Prévenir le service ' . $uses[$n % 8], 'maintenance_type' => $n % 2];
    add('maintenances', ['maintenanceid' => $n, 'active_since' => $since, 'active_till' => $since + (2 + $n % 30) * 86400] + $work);
    add('maintenances_groups', ['maintenance_groupid' => $n, 'maintenanceid' => $n, 'groupid' => 100 + $n % 7]);
    add('timeperiods', ['timeperiodid' => $n, 'period' => 7200, 'start_date' => $since]);
    add('maintenances_windows', ['maintenance_timeperiodid' => $n, 'maintenanceid' => $n, 'timeperiodid' => $n]);
}
for ($n = 1; $n <= 26; $n++) {
    add('hosts', ['hostid' => 21000 + $n, 'host' => $name = $uses[$n % 8] . " type $n", 'name' => $name, 'name_upper' => strtoupper($name), 'status' => 3, 'description' => "Socle commun $n", 'uuid' => sprintf('%012d40008000%012d', $n, $n)]);
    add('hosts_groups', ['hostgroupid' => 100 + $n, 'hostid' => 21000 + $n, 'groupid' => 100 + $n % 7]);
}
