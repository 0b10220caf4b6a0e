<?php
// Fills Cacti's database with the network of a chain of libraries: seed.php FOLDER_OF_CACTI

$db = new PDO('mysql:host=localhost;dbname=cacti;charset=utf8mb4');
$schema = file_get_contents("$argv[1]/conf_templates/cacti.sql");
// PDO knows no DELIMITER. What is left out only sets the SQL mode.
$results = $db->query(preg_replace('~^DELIMITER //.*?(?=^CREATE TABLE)~ms', '', $schema));
while ($results->nextRowset());

function add(string $table, array $row): int
{
    global $db;
    $columns = implode('`, `', array_keys($row));
    $marks = implode(', ', array_fill(0, count($row), '?'));
    $db->prepare("REPLACE INTO $table (`$columns`) VALUES ($marks)")->execute(array_values($row));
    return (int) $db->lastInsertId();
}

function pick(array $items, int $n)
{
    return $items[$n % count($items)];
}

$db->prepare('UPDATE version SET cacti = ?')->execute([trim(file_get_contents("$argv[1]/site/include/cacti_version"))]);
$db->exec("UPDATE user_auth SET enabled = ''; DELETE FROM settings WHERE name LIKE 'path\\_%'");
$settings = ['i18n_language_support' => 1, 'i18n_default_language' => 'es-ES', 'i18n_auto_detection' => 0];
$settings += ['num_rows_table' => 20, 'availability_method' => 0, 'snmp_version' => 0, 'poller_enabled' => ''];
$settings += ['log_verbosity' => 1, 'auth_cache_enabled' => '', 'install_complete' => 1, 'rrdtool_version' => '1.7.2'];
foreach ($settings as $name => $value) {
    add('settings', compact('name', 'value'));
}

foreach (['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'] as $name => $password) {
    $user = add('user_auth', [
        'username' => $name, 'full_name' => ucfirst($name), 'password' => password_hash($password, PASSWORD_DEFAULT),
        'must_change_password' => '', 'password_change' => 'on', 'login_opts' => 2, 'enabled' => 'on',
    ]);
    // Sites and devices, trees, graphs, the console, profiles, templates and presets.
    foreach ([3, 4, 5, 7, 8, 9, 10, 11, 12, 14] as $realm) {
        add('user_auth_realm', ['user_id' => $user, 'realm_id' => $realm]);
    }
}

$cities = ['Bilbao', 'Cuenca', 'Girona', 'Huelva', 'Lugo', 'Murcia', 'Oviedo', 'Soria', 'Teruel', 'Vigo', 'Zamora'];
foreach (range(0, 43) as $n) {
    $sites[] = add('sites', [
        'name' => pick(['Biblioteca', 'Archivo', 'Depósito', 'Oficina'], $n) . ' de ' . pick($cities, $n),
        'address1' => 'Calle ' . pick(['Mayor', 'del Sol', 'Nueva'], $n) . ' ' . ($n + 2), 'address2' => 'Planta baja',
        'city' => pick($cities, $n), 'state' => pick(['Norte', 'Sur', 'Este'], $n), 'postal_code' => 10100 + $n * 713,
        'country' => 'España', 'timezone' => 'Europe/Madrid', 'zoom' => 12, 'alternate_id' => "S-$n",
        'notes' => 'La llave del armario está en recepción.',
    ]);
}
$kinds = ['Router', 'Conmutador', 'Servidor', 'Impresora', 'Antena'];
foreach ($kinds as $kind) {
    $templates[] = add('host_template', ['name' => "$kind estándar", 'hash' => md5($kind)]);
}
foreach (range(0, 54) as $n) {
    add('host', [
        'description' => pick($kinds, $n) . ' ' . pick($cities, $n), 'hostname' => "equipo-$n.example",
        'site_id' => pick($sites, $n), 'host_template_id' => pick($templates, $n), 'external_id' => 'INV-' . (400 + $n),
        'location' => pick(['Sótano', 'Sala de lectura', 'Recepción'], $n), 'notes' => 'Revisado en marzo.',
        'snmp_version' => 0, 'availability_method' => 0, 'status' => 3, 'disabled' => $n % 9 ? '' : 'on',
    ]);
}
