<?php
// The settings page cannot change these, so it locks no one out, runs no code and calls no other host.
$conf['savedir'] = getenv('STATE') . '/data';
$conf['useacl'] = 1;
$conf['authtype'] = 'authplain';
$conf['superuser'] = 'swarm,@admin';
$conf['autopasswd'] = 0;
$conf['basedir'] = $conf['baseurl'] = $conf['cookiedir'] = $conf['disableactions'] = $conf['im_convert'] = '';
$conf['userewrite'] = $conf['phpok'] = $conf['htmlok'] = $conf['remote'] = 0;
$conf['updatecheck'] = $conf['dnslookups'] = $conf['jquerycdn'] = $conf['sitemap'] = $conf['fetchsize'] = 0;
