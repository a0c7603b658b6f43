package dev.pulumiproxmox.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.pulumi.core.Output;
import com.pulumi.proxmox.ProviderArgs;
import com.pulumi.proxmox.VirtualMachineArgs;
import com.pulumi.proxmox.VolumeArgs;
import com.pulumi.proxmox.enums.Architecture;
import com.pulumi.proxmox.enums.Bios;
import com.pulumi.proxmox.enums.DiskAio;
import com.pulumi.proxmox.enums.EfiType;
import com.pulumi.proxmox.enums.HotplugFeature;
import com.pulumi.proxmox.enums.HugePages;
import com.pulumi.proxmox.enums.TpmVersion;
import com.pulumi.proxmox.inputs.CloudInitArgs;
import com.pulumi.proxmox.inputs.DiskArgs;
import com.pulumi.proxmox.inputs.NetworkArgs;
import com.pulumi.proxmox.inputs.RenderCloudInitPlainArgs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ShortFormTest {
    static Stream<Arguments> lambdas() {
        return Stream.of(
                arguments(vm().cpu(cpu -> cpu.cores(4)).build(), "cpu", Map.of("cores", 4)),
                arguments(
                        vm().cpu(cpu -> cpu.cores(4)).cpu(cpu -> cpu.sockets(2)).build(), "cpu", Map.of("sockets", 2)),
                arguments(
                        vm().disk("scsi0", disk -> disk.limits(limits -> limits.iops(500)))
                                .build(),
                        "disks",
                        Map.of("scsi0", Map.of("limits", Map.of("iops", 500)))),
                arguments(
                        RenderCloudInitPlainArgs.builder()
                                .network("net0", nic -> nic.ipv4("dhcp"))
                                .build(),
                        "networks",
                        Map.of("net0", Map.of("ipv4", "dhcp"))));
    }

    static Stream<Arguments> entries() {
        DiskArgs small = DiskArgs.builder().size("1G").build();
        return Stream.of(
                arguments(
                        vm().disks(Map.of("scsi0", small, "scsi1", small))
                                .disk("scsi1", disk -> disk.ssd(true))
                                .disk("scsi2", Output.of(small))
                                .build(),
                        "disks",
                        Map.of(
                                "scsi0",
                                Map.of("size", "1G"),
                                "scsi1",
                                Map.of("ssd", true),
                                "scsi2",
                                Map.of("size", "1G"))),
                arguments(
                        vm().extraConfig("a", "1")
                                .extraConfig("b", Output.of("2"))
                                .build(),
                        "extraConfig",
                        Map.of("a", "1", "b", "2")),
                arguments(
                        init().sshKeys("a").sshKey(Output.of("b")).sshKey("c").build(),
                        "sshKeys",
                        List.of("a", "b", "c")),
                arguments(init().sshKey("a").sshKeys("b").build(), "sshKeys", List.of("b")),
                arguments(init().sshKeys(Output.of("a")).build(), "sshKeys", List.of("a")),
                arguments(init().sshKeys(Output.of("a"), Output.of("b")).build(), "sshKeys", List.of("a", "b")),
                arguments(init().addPackage("git").addPackage("jq").build(), "packages", List.of("git", "jq")),
                arguments(
                        RenderCloudInitPlainArgs.builder()
                                .sshKey("a")
                                .sshKey("b")
                                .build(),
                        "sshKeys",
                        List.of("a", "b")),
                arguments(ProviderArgs.builder().header("a", "1").build(), "headers", "{\"a\":\"1\"}"));
    }

    static Stream<Arguments> numbers() {
        return Stream.of(
                arguments(DiskArgs.builder().size(40).build(), "size", "40"),
                arguments(DiskArgs.builder().size(Output.of(40)).build(), "size", "40"),
                arguments(nic().rate(10).build(), "rate", 10.0),
                arguments(
                        nic().trunks(10, 20).trunk("30-39").trunk(Output.of(40)).build(),
                        "trunks",
                        List.of("10", "20", "30-39", "40")),
                arguments(nic().trunks(List.of(10, 20)).build(), "trunks", List.of("10", "20")),
                arguments(nic().trunks(Output.of(List.of(10))).build(), "trunks", List.of("10")));
    }

    static Stream<Arguments> enums() {
        return Stream.of(
                arguments(vm().bios(Output.of("ovmf")).build(), "bios", "ovmf"),
                arguments(vm().bios(Output.of(Bios.Ovmf)).build(), "bios", "ovmf"),
                arguments(
                        vm().hotplug(HotplugFeature.Disk).addHotplug("usb").build(), "hotplug", List.of("disk", "usb")),
                arguments(vm().hotplug("disk", "usb").build(), "hotplug", List.of("disk", "usb")),
                arguments(vm().hotplug(Set.of(HotplugFeature.Cpu)).build(), "hotplug", List.of("cpu")),
                arguments(vm().hotplug(Output.of("cpu")).build(), "hotplug", List.of("cpu")),
                arguments(vm().hotplug(Output.of(List.of("cpu"))).build(), "hotplug", List.of("cpu")),
                arguments(vm().arch(Architecture.X86_64).build(), "arch", "x86_64"),
                arguments(DiskArgs.builder().aio(DiskAio.Native).build(), "aio", "native"),
                arguments(vm().tpm(tpm -> tpm.version(TpmVersion.V2_0)).build(), "tpm", Map.of("version", "v2.0")),
                arguments(vm().efiDisk(efi -> efi.type(EfiType.FourMb)).build(), "efiDisk", Map.of("type", "4m")),
                arguments(
                        vm().memory(memory -> memory.hugePages(HugePages.OneGb)).build(),
                        "memory",
                        Map.of("hugePages", "1024")));
    }

    static Stream<Arguments> secretAndUnknownValues() {
        Output<String> secret = Output.ofSecret("s");
        Output<String> unknown = Sent.unknown();
        return Stream.of(
                arguments(vm().bios(secret).build(), "bios", Sent.secret("s")),
                arguments(init().sshKeys(secret).build(), "sshKeys", Sent.secret(List.of("s"))),
                arguments(init().sshKey(secret).sshKey("a").build(), "sshKeys", Sent.secret(List.of("s", "a"))),
                arguments(vm().extraConfig("a", secret).build(), "extraConfig", Sent.secret(Map.of("a", "s"))),
                arguments(vm().bios(unknown).build(), "bios", Sent.UNKNOWN),
                arguments(init().sshKey(unknown).sshKey("a").build(), "sshKeys", Sent.UNKNOWN),
                arguments(
                        vm().disk("scsi0", disk -> disk.fileId(unknown).size(8)).build(),
                        "disks",
                        Map.of("scsi0", Map.of("fileId", Sent.UNKNOWN, "size", "8"))));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource({"lambdas", "entries", "numbers", "enums", "secretAndUnknownValues"})
    void sendsTheValue(Object args, String property, Object value) {
        assertThat(Sent.of(args)).isEqualTo(Map.of(property, value));
    }

    @Test
    void anOutputWithNoValueSetsNothing() {
        Output<String> nothing = Output.ofNullable(null);
        Output<List<String>> noList = Output.ofNullable(null);

        var args = vm().bios(nothing)
                .tags(noList)
                .tag("a")
                .tag(nothing)
                .extraConfig("a", "1")
                .extraConfig("b", nothing);

        assertThat(Sent.of(args.build())).isEqualTo(Map.of("tags", List.of("a"), "extraConfig", Map.of("a", "1")));
        assertThat(Sent.of(vm().tags(Output.of("a"), nothing).build())).isEqualTo(Map.of("tags", List.of("a")));
    }

    @Test
    void anEntryLeavesTheArgumentsThatTheBuilderStartedFromAlone() {
        var base = vm().tag("a").extraConfig("a", "1").build();

        var more =
                VirtualMachineArgs.builder(base).tag("b").extraConfig("b", "2").build();

        assertThat(Sent.of(more))
                .isEqualTo(Map.of("tags", List.of("a", "b"), "extraConfig", Map.of("a", "1", "b", "2")));
        assertThat(Sent.of(base)).isEqualTo(Map.of("tags", List.of("a"), "extraConfig", Map.of("a", "1")));
    }

    @Test
    void aShortFormCountsAsARequiredProperty() {
        assertThat(Sent.of(VolumeArgs.builder().storage("tank").size(100).build()))
                .isEqualTo(Map.of("storage", "tank", "size", "100"));
    }

    private static VirtualMachineArgs.Builder vm() {
        return VirtualMachineArgs.builder();
    }

    private static CloudInitArgs.Builder init() {
        return CloudInitArgs.builder();
    }

    private static NetworkArgs.Builder nic() {
        return NetworkArgs.builder();
    }
}
