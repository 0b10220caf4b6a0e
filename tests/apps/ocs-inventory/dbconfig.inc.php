<?php
// "localhost" stands for the socket file that mysqli.default_socket names.

const DB_NAME = 'ocsweb', SERVER_READ = 'localhost', SERVER_WRITE = 'localhost', SERVER_PORT = 0;
const COMPTE_BASE = 'ocs', PSWD_BASE = '';
const ENABLE_SSL = '0', SSL_MODE = '', SSL_KEY = '', SSL_CERT = '', CA_CERT = '';
