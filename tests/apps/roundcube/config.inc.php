<?php

$config = [
    'db_dsnw' => 'sqlite:///' . str_replace('+', '%2B', getenv('STATE')) . '/site.db',
    'log_dir' => getenv('STATE'),
    'temp_dir' => getenv('STATE'),
    'des_key' => 'for-tests-only-123456789',
    'imap_host' => 'localhost',
    'storage_driver' => 'no_mail',
    'plugins' => ['no_mail'],
    'language' => 'de_DE',
    'dont_override' => ['language', 'skin'],
    'disabled_actions' => ['mail', 'mail.compose', 'settings.folders'],
    'addressbook_pagesize' => 20,
    'collected_recipients' => false,
    'collected_senders' => false,
    'enable_spellcheck' => false,
    'login_rate_limit' => 0,
    'session_lifetime' => 600,
];
