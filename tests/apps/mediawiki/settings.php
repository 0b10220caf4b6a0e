<?php
$state = getenv('STATE');
$wgSitename = 'Fell Walkers';
// Redirects must stay on the port that was asked, which may be a proxy's.
$asked = $_SERVER['HTTP_HOST'] ?? '';
$wgServer = 'http://' . (preg_match('/^(127\.0\.0\.1|localhost):\d+$/', $asked) ? $asked : '127.0.0.1');
$wgScriptPath = $wgResourceBasePath = '';
$wgArticlePath = '/index.php?title=$1';
$wgUsePathInfo = false;
$wgLogos = ['1x' => '/resources/assets/change-your-logo.svg'];
$wgSecretKey = str_repeat('fell', 16);
$wgLocaltimezone = 'UTC';
// Browsers share cookies between ports.
$wgCookiePrefix = 'wiki' . basename($state);

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = $state;
$wgCacheDirectory = "$state/cache";
$wgTmpDirectory = $state;
$wgLocalisationCacheConf['store'] = 'array';
// Sessions and jobs are written during other writes, and SQLite locks a whole file.
$wgObjectCaches[CACHE_DB] = [
    'class' => SqlBagOStuff::class,
    'server' => ['type' => 'sqlite', 'dbname' => 'wikicache', 'dbDirectory' => $state, 'trxMode' => 'IMMEDIATE', 'flags' => 0],
];
$wgJobTypeConf['default'] = [
    'class' => JobQueueDB::class,
    'claimTTL' => 3600,
    'server' => ['type' => 'sqlite', 'dbname' => 'wiki_jobqueue', 'dbDirectory' => $state, 'trxMode' => 'IMMEDIATE', 'flags' => 0],
];
$wgMainCacheType = CACHE_NONE;
$wgJobRunRate = 5;

$wgPingback = $wgEnableEmail = $wgEnableUploads = $wgUseInstantCommons = false;
// A run signs in and edits far more often than a person does.
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
$wgPasswordDefault = 'pbkdf2';
$wgPasswordConfig['pbkdf2']['cost'] = '1000';
$wgPasswordPolicy['policies']['default']['PasswordCannotBeSubstringInUsername'] = false;
$wgGroupPermissions['*']['edit'] = $wgGroupPermissions['*']['createaccount'] = false;

wfLoadSkin('Vector');
$wgDefaultSkin = 'vector';
