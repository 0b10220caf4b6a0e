<?php
// Serves /__dump, keeps the settings and sessions private, and leaves the rest to PHP's own server.

$path = rawurldecode(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) ?? '');
if (preg_match('#/(config|sess|internal)/#', $path)) {
    http_response_code(404);
    exit;
}
if ($path !== '/__dump') {
    return false;
}

$ldap = ldap_connect(getenv('LDAP_URL'));
ldap_set_option($ldap, LDAP_OPT_PROTOCOL_VERSION, 3);
$tables = ['Verwalter' => [], 'Personal' => [], 'Gruppen' => [], 'other' => []];
$found = ldap_search($ldap, 'dc=example,dc=com', '(objectClass=*)', ['*', 'entryUUID']);
for ($entry = ldap_first_entry($ldap, $found); $entry; $entry = ldap_next_entry($ldap, $entry)) {
    $row = ['dn' => ldap_get_dn($ldap, $entry)];
    foreach (ldap_get_attributes($ldap, $entry) as $name => $values) {
        if (is_array($values)) {
            unset($values['count']);
            $row[$name] = implode('; ', $values);
        }
    }
    $table = preg_match('/,ou=(Verwalter|Personal|Gruppen),dc=/', $row['dn'], $unit) ? $unit[1] : 'other';
    $tables[$table][] = ['id' => $row['entryUUID']] + $row;
}
header('Content-Type: application/json');
echo json_encode($tables, JSON_INVALID_UTF8_SUBSTITUTE);
