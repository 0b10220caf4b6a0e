<?php
$cfg['blowfish_secret'] = str_pad('for tests only', 32, '.');
$cfg['Servers'][1] = ['auth_type' => 'cookie', 'host' => 'localhost', 'socket' => getenv('STATE') . '/db/socket'];
$cfg['Servers'][1]['only_db'] = 'nursery';
$cfg['VersionCheck'] = false;
$cfg['SendErrorReports'] = 'never';
$cfg['ZeroConf'] = false;
$cfg['PmaNoRelation_DisableWarning'] = true;
$cfg['LoginCookieValidityDisableWarning'] = true;
