<?php
// Prints the directory of a town office as LDIF: 2 administrators, 72 users and 36 groups.

function entry(string $name, array $attributes): void
{
    echo 'dn: ', ltrim("$name,dc=example,dc=com", ','), "\n";
    foreach ($attributes as $attribute => $values) {
        foreach ((array) $values as $value) {
            echo "$attribute:: ", base64_encode($value), "\n";
        }
    }
    echo "\n";
}

entry('', ['objectClass' => ['dcObject', 'organization'], 'dc' => 'example', 'o' => 'Stadtverwaltung']);
foreach (['Verwalter', 'Personal', 'Gruppen'] as $unit) {
    entry("ou=$unit", ['objectClass' => 'organizationalUnit', 'ou' => $unit]);
}
foreach (['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'] as $name => $password) {
    entry("uid=$name,ou=Verwalter", [
        'objectClass' => 'inetOrgPerson', 'uid' => $name, 'cn' => $name, 'sn' => $name,
        'userPassword' => '{SHA}' . base64_encode(sha1($password, true)),
    ]);
}

$firstNames = ['Anke', 'Bernd', 'Clara', 'Dirk', 'Elke', 'Frank', 'Greta', 'Holger', 'Ines', 'Jonas', 'Katrin'];
$lastNames = ['Albers', 'Brandt', 'Conrad', 'Dietz', 'Engel', 'Fuchs', 'Graf', 'Hahn', 'Jansen', 'Keller', 'Lorenz', 'Vogt', 'Winter'];
$offices = ['Archiv', 'Bauamt', 'Bibliothek', 'Forst', 'Kasse', 'Kultur', 'Museum', 'Ordnung', 'Presse', 'Schulen', 'Sport', 'Umwelt'];
$members = array_fill(0, 36, []);
for ($n = 0; $n < 72; $n++) {
    [$first, $last] = [$firstNames[$n * 4 % 11], $lastNames[$n * 5 % 13]];
    $members[$n * 7 % 36][] = $uid = strtolower($first[0] . $last);
    entry("uid=$uid,ou=Personal", [
        'objectClass' => ['inetOrgPerson', 'posixAccount'], 'uid' => $uid, 'cn' => "$first $last",
        'givenName' => $first, 'sn' => $last, 'mail' => strtolower("$first.$last@example.com"),
        'telephoneNumber' => '030 23125 ' . (100 + $n * 37 % 800), 'roomNumber' => 101 + $n * 11 % 90,
        'title' => ['Sachbearbeitung', 'Amtsleitung', 'Sekretariat', 'Technik', 'Ausbildung'][$n % 5],
        'description' => 'Im Haus seit ' . (1995 + $n % 28), 'street' => 'Rathausstraße ' . (1 + $n % 9),
        'postalCode' => 10115 + $n % 4, 'l' => ['Altstadt', 'Neustadt', 'Südufer'][$n % 3],
        'uidNumber' => 10000 + $n, 'gidNumber' => 10000 + $n % 12 * 3,
        'homeDirectory' => "/home/$uid", 'loginShell' => '/bin/bash',
    ]);
}
foreach ($members as $n => $uids) {
    [$office, $role] = [$offices[intdiv($n, 3) * 5 % 12], ['Team', 'Leitung', 'Vertretung'][$n % 3]];
    $name = strtolower("$office-$role");
    entry("cn=$name,ou=Gruppen", [
        'objectClass' => 'posixGroup', 'cn' => $name, 'gidNumber' => 10000 + $n,
        'description' => "$role für $office", 'memberUid' => $uids,
    ]);
}
