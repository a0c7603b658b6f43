package dev.pulumiproxmox.cloudinit;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.protocol.model.Spelling;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The top-level keys of a cloud-config, as of cloud-init 26 and cloudbase-init 1.1. */
final class CloudConfigKeys {
    private static final Set<String> KNOWN = Set.copyOf(
            Splitter.onPattern("\\s+")
                    .omitEmptyStrings()
                    .splitToList(
                            """
            allow_public_ssh_keys ansible apk_repos apt apt_pipelining apt_reboot_if_required apt_update apt_upgrade
            authkey_hash autoinstall bootcmd byobu_by_default ca-certs ca_certs chef chpasswd cloud_config_modules
            cloud_final_modules cloud_init_modules coreos create_hostname_file datasource device_aliases
            disable_ec2_metadata disable_root disable_root_opts disk_setup drivers fan final_message fqdn fs_setup
            groups growpart grub-dpkg grub_dpkg hostname keyboard landscape launch-index locale locale_configfile lxd
            manage_etc_hosts manage_resolv_conf mcollective merge_how merge_type migrate mount_default_fields mounts
            no_ssh_fingerprints ntp output package_reboot_if_required package_update package_upgrade packages password
            phone_home power_state prefer_fqdn_over_hostname preserve_hostname puppet random_seed reporting
            resize_rootfs resolv_conf rh_subscription rpi rsyslog runcmd salt_minion set_hostname set_timezone snap
            spacewalk ssh ssh_authorized_keys ssh_deletekeys ssh_fp_console_blacklist ssh_genkeytypes ssh_import_id
            ssh_key_console_blacklist ssh_keys ssh_publish_hostkeys ssh_pwauth ssh_quiet_keygen swap system_info
            timezone ubuntu_advantage ubuntu_pro updates user users vendor_data version wireguard write_files
            yum_repo_dir yum_repos zypper
            """));

    /** Common mistakes that are far from the right key, or nearer to a wrong one. */
    private static final Map<String, String> COMMON_MISTAKES = Map.of(
            "sshkeys", "ssh_authorized_keys",
            "authorized_keys", "ssh_authorized_keys",
            "username", "user",
            "files", "write_files");

    private CloudConfigKeys() {}

    /** Whether a document with this key is very likely meant for cloud-init. */
    static boolean suggestsCloudInit(String key) {
        return KNOWN.contains(key) && !key.equals("version");
    }

    /** The key that was probably meant, if this one is unknown and close to it. */
    static Optional<String> correction(String key) {
        if (KNOWN.contains(key) || key.length() > 40) {
            return Optional.empty();
        }
        return Optional.ofNullable(COMMON_MISTAKES.get(key.toLowerCase(Locale.ROOT)))
                // In a word of three letters, two typos can produce almost any other word.
                .or(() -> Spelling.nearest(key, KNOWN).filter(near -> near.length() > 3 || near.equalsIgnoreCase(key)));
    }
}
