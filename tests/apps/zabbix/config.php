<?php
$DB = ['TYPE' => 'MYSQL', 'SERVER' => 'localhost', 'PORT' => '0', 'DATABASE' => 'zabbix', 'USER' => 'zabbix'];
$DB += ['PASSWORD' => '', 'DOUBLE_IEEE754' => true];
$ZBX_SERVER_NAME = 'Cliniques du Littoral';
$IMAGE_FORMAT_DEFAULT = IMAGE_FORMAT_PNG;

// A call of a disabled function would end the request.
function_exists('fsockopen') || eval('function fsockopen() { return false; }');
