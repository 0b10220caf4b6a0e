<?php
$CONF['database_type'] = 'sqlite';
$CONF['database_name'] = getenv('DATABASE');
$CONF['quota'] = 'YES';
$CONF['maxquota'] = '0';
$CONF['domain_quota'] = 'NO';
$CONF['aliases'] = $CONF['mailboxes'] = '0';
$CONF['default_aliases'] = array();
$CONF['password_expiration'] = 'NO';
$CONF['show_footer_text'] = 'NO';
$CONF['fetchmail_extra_options'] = 'YES'; // on SQLite, the form cannot be saved without them

// It must look up no name and send no mail.
$CONF['emailcheck_resolve_domain'] = 'NO';
$CONF['sendmail'] = 'NO';
$CONF['forgotten_user_password_reset'] = false;
$CONF['mailbox_struct_hook'] = 'without_welcome_mail';

function without_welcome_mail($fields)
{
    $fields['welcome_mail'] = array('editable' => 0, 'display_in_form' => 0, 'default' => 0) + $fields['welcome_mail'];
    return $fields;
}
