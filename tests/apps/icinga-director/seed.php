<?php
// Writes the settings, and seeds two accounts, 240 hosts, 56 users, their groups and 30 commands.

use Icinga\Application\Cli;
use Icinga\Module\Director\Db;
use Icinga\Module\Director\Objects\IcingaObject;

$site = getenv('SITE');
$rights = 'module/director,director/*';
$settings = [
    'config' => "[global]\nconfig_resource = db\nmodule_path = \"$site/modules\"\n[logging]\nlog = php\nlevel = ERROR",
    'resources' => "[db]\ntype = db\ndb = mysql\nhost = localhost\ndbname = director\nusername = x\npassword = x\ncharset = utf8",
    'authentication' => "[accounts]\nbackend = db\nresource = db",
    'roles' => "[staff]\nusers = \"swarm,other\"\npermissions = \"$rights\"",
    'modules/director/config' => "[db]\nresource = db",
];
foreach ($settings as $name => $text) {
    file_put_contents(getenv('ICINGAWEB_CONFIGDIR') . "/$name.ini", "$text\n");
}

$sql = new PDO('mysql:host=localhost;dbname=director;charset=utf8');
$sql->exec(file_get_contents("$site/schema/mysql.schema.sql"));
$sql->exec(file_get_contents("$site/modules/director/schema/mysql.sql"));
foreach (['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'] as $name => $password) {
    $sql->prepare('INSERT INTO icingaweb_user (name, active, password_hash) VALUES (?, 1, ?)')
        ->execute([$name, password_hash($password, PASSWORD_BCRYPT, ['cost' => 4])]);
}

require "$site/library/Icinga/Application/Cli.php";
Cli::start($site)->getModuleManager()->loadEnabledModules();
error_reporting(E_ALL & ~E_DEPRECATED);
$db = Db::fromResourceName('db');
$add = function ($kind, $name, $values = []) use ($db) {
    IcingaObject::createByType($kind, $values + ['object_name' => $name, 'object_type' => 'object'], $db)->store();
};

$places = ['dock', 'mill', 'quarry', 'tower', 'yard'];
$roles = ['web', 'mail', 'print', 'backup', 'camera', 'switch'];
$first = ['Ada', 'Bram', 'Cleo', 'Dev', 'Elin', 'Finn', 'Gwen'];
$last = ['Marsh', 'Noble', 'Oakes', 'Pike', 'Quill', 'Reed', 'Stone', 'Thorn'];
$add('zone', 'director-global', ['is_global' => 'y']);
foreach ($places as $place) {
    $add('hostGroup', $place, ['display_name' => 'Machines at the ' . $place]);
    $add('userGroup', "$place-crew", ['display_name' => 'Crew of the ' . $place]);
    foreach ($roles as $role) {
        $add('command', "probe-$place-$role", ['methods_execute' => 'PluginCheck', 'command' => "probe_$role", 'timeout' => 30]);
    }
}
foreach ($roles as $role) {
    $add('host', "$role machine", ['object_type' => 'template', 'check_command' => "probe-dock-$role"]);
    $add('service', "$role answers", ['object_type' => 'template', 'check_command' => "probe-mill-$role"]);
}
$add('user', 'on call', ['object_type' => 'template', 'enable_notifications' => 'y']);
for ($n = 0; $n < 240; $n++) {
    [$place, $role] = [$places[$n % 5], $roles[$n % 6]];
    $add('host', sprintf('%s-%s-%03d', $place, $role, $n), [
        'imports' => ["$role machine"], 'display_name' => ucfirst("$role at the $place"), 'groups' => [$place],
        'address' => '192.0.2.' . ($n + 10), 'address6' => '2001:db8::' . ($n + 10), 'notes' => 'Rack ' . ($n % 9 + 1),
    ]);
}
for ($n = 0; $n < 56; $n++) {
    $name = $first[$n % 7] . ' ' . $last[$n % 8];
    $login = strtolower(strtr($name, ' ', '.'));
    $add('user', $login, [
        'imports' => ['on call'], 'display_name' => $name, 'email' => "$login@example.com", 'pager' => '555 0' . (100 + $n),
        'groups' => [$places[$n % 5] . '-crew'],
    ]);
}
