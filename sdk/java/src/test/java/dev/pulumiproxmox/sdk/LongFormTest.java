package dev.pulumiproxmox.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.core.Either;
import com.pulumi.core.Output;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;
import com.pulumi.proxmox.enums.Bios;
import com.pulumi.proxmox.enums.HotplugFeature;
import com.pulumi.proxmox.inputs.CloudInitArgs;
import com.pulumi.proxmox.inputs.CpuArgs;
import com.pulumi.proxmox.inputs.DiskArgs;
import com.pulumi.proxmox.inputs.NetworkArgs;
import com.pulumi.proxmox.inputs.RenderCloudInitPlainArgs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Calls that compile against 0.1.0, and that a careless overload would make ambiguous. */
class LongFormTest {
    private static final Output<String> OVMF = Output.of("ovmf");

    @Test
    void nestedBuildersAndMaps() {
        var args = VirtualMachineArgs.builder()
                .cpu(CpuArgs.builder().cores(4).limit(1.5).build())
                .disks(Map.of("scsi0", DiskArgs.builder().size("40G").build()))
                .networks(Output.of(Map.of(
                        "net0", NetworkArgs.builder().trunks("10", "20-29").build())))
                .build();

        assertThat(Sent.of(args))
                .isEqualTo(Map.of(
                        "cpu", Map.of("cores", 4, "limit", 1.5),
                        "disks", Map.of("scsi0", Map.of("size", "40G")),
                        "networks", Map.of("net0", Map.of("trunks", List.of("10", "20-29")))));
    }

    @Test
    void outputsWhoseTypeIsInferredFromTheSetter() {
        assertThat(List.of(
                        VirtualMachineArgs.builder().bios(OVMF.applyValue(Either::ofLeft)),
                        VirtualMachineArgs.builder().bios(OVMF.applyValue(text -> Either.ofLeft(text))),
                        VirtualMachineArgs.builder().bios(Output.ofLeft(OVMF)),
                        VirtualMachineArgs.builder().bios(Output.ofRight(Bios.Ovmf)),
                        VirtualMachineArgs.builder().bios(Either.ofRight(Bios.Ovmf))))
                .allSatisfy(builder -> assertThat(Sent.of(builder.build())).isEqualTo(Map.of("bios", "ovmf")));
        assertThat(List.of(
                        CloudInitArgs.builder().sshKeys(OVMF.applyValue(List::of)),
                        CloudInitArgs.builder().sshKeys(OVMF.applyValue(key -> List.of(key))),
                        CloudInitArgs.builder().sshKeys(Output.all(List.of(OVMF))),
                        CloudInitArgs.builder().sshKeys(new String[] {"ovmf"})))
                .allSatisfy(
                        builder -> assertThat(Sent.of(builder.build())).isEqualTo(Map.of("sshKeys", List.of("ovmf"))));
        assertThat(Sent.of(DiskArgs.builder()
                        .size(Output.of(40).applyValue(gib -> gib + "G"))
                        .build()))
                .isEqualTo(Map.of("size", "40G"));
    }

    @Test
    @SuppressWarnings("unchecked") // Pulumi's varargs of Either are not marked as safe.
    void listsOfChoicesAndEmptyLists() {
        var mixed = VirtualMachineArgs.builder().hotplug(Either.ofLeft("usb"), Either.ofRight(HotplugFeature.Disk));

        assertThat(Sent.of(mixed.build())).isEqualTo(Map.of("hotplug", List.of("usb", "disk")));
        assertThat(List.of(
                        VirtualMachineArgs.builder().hotplug(),
                        VirtualMachineArgs.builder().hotplug(List.of()),
                        VirtualMachineArgs.builder().hotplug(new ArrayList<>()),
                        VirtualMachineArgs.builder().hotplug(Output.ofList())))
                .allSatisfy(builder -> assertThat(Sent.of(builder.build())).isEqualTo(Map.of("hotplug", List.of())));
        assertThat(List.of(NetworkArgs.builder().trunks(), NetworkArgs.builder().trunks(List.of())))
                .allSatisfy(builder -> assertThat(Sent.of(builder.build())).isEqualTo(Map.of("trunks", List.of())));
    }

    @Test
    void nullsAndMethodReferences() {
        var disk = DiskArgs.builder().size(Output.ofNullable(null));
        List.of("8G").forEach(disk::size);

        assertThat(Sent.of(disk.build())).isEqualTo(Map.of("size", "8G"));
        assertThat(Sent.of(
                        VirtualMachineArgs.builder().cpu((Output<CpuArgs>) null).build()))
                .isEqualTo(Map.of());
        assertThat(Sent.of(RenderCloudInitPlainArgs.builder()
                        .networks(null)
                        .user(null)
                        .build()))
                .isEqualTo(Map.of());
    }

    /** It only has to compile. */
    static Output<Optional<String>> resourceWithNullArguments() {
        return new VirtualMachine("web", null).ipv4Address();
    }
}
