<?php
// Fills the database with the computers of a town's services: seed.php FOLDER_OF_SCHEMA

$db = new PDO('mysql:host=localhost;dbname=ocsweb;charset=utf8');
$db->exec(file_get_contents("$argv[1]/ocsbase_new.sql"));

// The schema is older than the program. As in its own updater, a statement that fails is passed over.
$version = $db->query("SELECT TVALUE FROM config WHERE NAME = 'GUI_VERSION'")->fetchColumn();
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
while (is_file($update = "$argv[1]/update/" . ($version + 1) . '.sql')) {
    foreach (array_filter(array_map('trim', explode(';', file_get_contents($update)))) as $statement) {
        $db->query($statement);
    }
    $version++;
}
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_EXCEPTION);
$db->exec("UPDATE config SET TVALUE = $version WHERE NAME = 'GUI_VERSION'");

function add(string $table, ...$row): int
{
    global $db;
    $columns = implode('`, `', array_keys($row));
    $marks = implode(', ', array_fill(0, count($row), '?'));
    $db->prepare("REPLACE INTO `$table` (`$columns`) VALUES ($marks)")->execute(array_values($row));
    return (int) $db->lastInsertId();
}

function pick(array $items, int $n)
{
    return array_values($items)[$n % count($items)];
}

foreach (['WARN_UPDATE', 'ACTIVE_NEWS', 'VULN_CVESEARCH_ENABLE'] as $name) {
    add('config', NAME: $name, IVALUE: 0);
}
$db->exec('DELETE FROM operators');
foreach (['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'] as $name => $password) {
    add('operators', ID: $name, FIRSTNAME: ucfirst($name), LASTNAME: 'Valbrune', EMAIL: "$name@example.com",
        PASSWD: hash('sha256', $password), PASSWORD_VERSION: 2, ACCESSLVL: 1, NEW_ACCESSLVL: 'sadmin');
}

// The administrative data of a computer are columns named after the ids of these rows.
foreach ([3 => 'Bureau', 'Responsable', 'Contrat'] as $id => $label) {
    add('accountinfo_config', ID: $id, TYPE: 0, NAME: strtoupper($label), ID_TAB: 1, COMMENT: $label,
        SHOW_ORDER: $id, ACCOUNT_TYPE: 'COMPUTERS');
    $db->exec("ALTER TABLE accountinfo ADD fields_$id varchar(255)");
}

$services = ['Mairie', 'Ecoles', 'Voirie', 'Cantine', 'Archives', 'Piscine'];
$people = ['Aubert', 'Benali', 'Carré', 'Delmas', 'Evrard', 'Fontaine', 'Guérin', 'Hamon', 'Joly', 'Lemaître', 'Morel'];
$systems = [['Microsoft Windows 11 Professionnel', '10.0.22631'], ['Microsoft Windows 10 Professionnel', '10.0.19045'], ['Debian GNU/Linux', '12.5']];
$groups = [];
foreach ($services as $n => $service) {
    add('subnet', NETID: "10.30.$n.0", NAME: "Réseau $service", ID: pick(['Centre', 'Annexes'], $n), MASK: '255.255.255.0', TAG: '');
}
foreach (['Centre', 'Annexes'] as $n => $zone) {
    add('config', NAME: 'ID_IPDISCOVER_' . ($n + 1), IVALUE: $n + 1, TVALUE: $zone);
}
foreach (['Imprimante', 'Commutateur', 'Borne Wi-Fi', 'Caméra', 'Téléphone'] as $name) {
    add('devicetype', NAME: $name);
}

$programs = [];
foreach (['Bureautique', 'Gestion', 'Sécurité'] as $name) {
    $category = add('software_categories', CATEGORY_NAME: $name, OS: 'ALL');
    $publisher = add('software_publisher', PUBLISHER: "Atelier $name");
    foreach (['Agenda', 'Budget', 'Cadastre', 'Courrier', 'Devis', 'Factures', 'Paie', 'Plans', 'Registre', 'Stocks', 'Tickets'] as $n => $word) {
        $ids = [
            'NAME_ID' => add('software_name', NAME: "$word $name"),
            'PUBLISHER_ID' => $publisher,
            'VERSION_ID' => add('software_version', VERSION: ($n + 1) . ".$category"),
        ];
        add('software_categories_link', ...$ids, CATEGORY_ID: $category);
        add('software_link', ...$ids, CATEGORY_ID: $category, IDENTIFIER: implode('_', $ids));
        $programs[] = $ids;
    }
    add('software_category_exp', CATEGORY_ID: $category, SOFTWARE_EXP: "*$name");
}

$computers = [];
for ($n = 0; $n < 72; $n++) {
    [$service, $person, [$system, $release]] = [pick($services, $n), pick($people, $n), pick($systems, intdiv($n, 5))];
    $name = sprintf('%s-%02d', strtoupper($service), intdiv($n, 6) + 1);
    $network = '10.30.' . $n % 6;
    $seen = date('Y-m-d H:i:s', strtotime('2025-06-30 09:00') - 53_000 * $n);
    $computers[] = $id = add('hardware', DEVICEID: "$name-2024-01-08-09-00-00", NAME: $name, WORKGROUP: 'valbrune.example',
        OSNAME: $system, OSVERSION: $release, PROCESSORT: 'x86-64', PROCESSORS: pick([1800, 2400, 3200], $n), PROCESSORN: 1,
        MEMORY: pick([2048, 4096, 8192, 16384, 32768], $n), SWAP: 2048, IPADDR: "$network." . (20 + $n), LASTDATE: $seen,
        LASTCOME: $seen, USERID: mb_strtolower($person), USERAGENT: 'OCS-NG_WINDOWS_AGENT_v2.10.1.0', ARCH: 'x86_64');
    add('accountinfo', HARDWARE_ID: $id, TAG: $service, fields_3: 'B' . (100 + $n), fields_4: $person, fields_5: 'M-' . (2021 + $n % 4));
    add('bios', HARDWARE_ID: $id, SMANUFACTURER: pick(['Ordival', 'Technord'], $n), SMODEL: pick(['Tour 5', 'Mini 3', 'Nomade 14'], $n),
        SSN: 'VB' . (73019 + 211 * $n), TYPE: pick(['Desktop', 'Desktop', 'Notebook'], $n));
    add('networks', HARDWARE_ID: $id, DESCRIPTION: 'Ethernet', TYPE: 'Ethernet', MACADDR: sprintf('02:00:5E:10:00:%02X', $n),
        STATUS: 'Up', IPADDRESS: "$network." . (20 + $n), IPMASK: '255.255.255.0', IPSUBNET: "$network.0", IPGATEWAY: "$network.1");
    foreach ($programs as $p => $ids) {
        if ($n % ($p % 9 + 1) === 0) {
            add('software', ...$ids, HARDWARE_ID: $id);
        }
    }
}
$db->exec('UPDATE software_link l SET `COUNT` = (SELECT COUNT(*) FROM software s WHERE s.NAME_ID = l.NAME_ID)');

foreach (['Accueil', 'Portables', 'A remplacer', 'Salle de formation'] as $g => $name) {
    $id = add('hardware', DEVICEID: '_SYSTEMGROUP_', NAME: $name, DESCRIPTION: "Postes du lot $name", LASTDATE: '2025-03-03 10:00:00');
    add('groups', HARDWARE_ID: $id, REQUEST: '', CREATE_TIME: 1740996000);
    foreach (array_slice($computers, 15 * $g, 4 + 3 * $g) as $computer) {
        add('groups_cache', HARDWARE_ID: $computer, GROUP_ID: $id, STATIC: 1);
    }
}
foreach (['Agenda', 'Budget', 'Cadastre', 'Courrier', 'Devis', 'Factures', 'Paie', 'Plans'] as $word) {
    foreach (['Licence', 'Version', 'Dossier'] as $value) {
        add('regconfig', NAME: "$value $word", REGTREE: 2, REGKEY: "SOFTWARE\\Atelier\\$word", REGVALUE: $value);
    }
}
