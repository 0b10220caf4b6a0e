<?php
// php seed.php SITE
chdir("$argv[1]/public");
require 'upgrade.php';

$towns = ['ashby', 'brill', 'corfe', 'dent', 'eyam'];
$people = ['Ada Marsh', 'Ben Okafor', 'Cleo Varga', 'Dev Rao', 'Edith Lund', 'Finn Doyle', 'Gita Shah', 'Hugo Brandt'];
$desks = ['billing', 'events', 'help', 'jobs', 'library', 'parks', 'press', 'roads'];

foreach (['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'] as $name => $secret) {
    db_insert('admin', ['username' => "$name@example.com", 'password' => pacrypt($secret), 'superadmin' => 1]);
    db_insert('domain_admins', ['username' => "$name@example.com", 'domain' => 'ALL'], ['created']);
}
foreach ($towns as $town) {
    $council = ucfirst($town) . ' parish council';
    db_insert('domain', ['domain' => "$town.example.org", 'description' => $council, 'transport' => 'virtual']);
}
foreach (['north', 'south', 'east'] as $office) {
    foreach ($people as $i => $person) {
        // The first domain has three pages of each, and two others have a few rows.
        $domains = $office == 'north' && $i < 3 ? array_slice($towns, 0, 3) : [$towns[0]];
        foreach ($domains as $town) {
            $domain = "$town.example.org";
            $local = strtolower(strtok($person, ' ')) . ".$office";
            $address = "$local@$domain";
            db_insert('mailbox', [
                'username' => $address, 'password' => pacrypt('not-for-the-audit'), 'name' => $person,
                'maildir' => "$domain/$local/", 'quota' => ($i + 1) * 50 * 1024000, 'local_part' => $local,
                'domain' => $domain,
            ]);
            db_insert('alias', ['address' => $address, 'goto' => $address, 'domain' => $domain]);
            db_insert('alias', ['address' => "$desks[$i].$office@$domain", 'goto' => $address, 'domain' => $domain]);
        }
    }
}
foreach (['ada', 'ben', 'cleo'] as $name) {
    db_insert('fetchmail', [
        'domain' => 'ashby.example.org', 'mailbox' => "$name.north@ashby.example.org", 'src_server' => 'imap.example.net',
        'src_auth' => 'password', 'src_user' => $name, 'src_password' => base64_encode('not-for-the-audit'),
        'src_folder' => 'Archive', 'src_port' => 993, 'poll_time' => 15, 'protocol' => 'IMAP', 'usessl' => 1, 'active' => 1,
        'mda' => '', 'extra_options' => '', 'returned_text' => '', 'sslcertpath' => '', 'sslfingerprint' => '',
    ]);
}
