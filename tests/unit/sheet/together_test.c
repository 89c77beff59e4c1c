// What jobs on one device are expected to reach, and the presets of jobs that are not language models.
#include "tests/unit/sheet/trial.h"

// Each job reads `size` GB a step, and has its measured rate alone.
static const char *pair(const char *device, double size, const char *engine, double alone, const char *other_engine,
                        double other_alone) {
    const char *job = "@%s; engine = \"%s\"; bytes_per_step = %g GB; expected_rate_alone = %g steps/s; ";
    return text_format(arena, "%s%s@both; use %s; run a, b", text_format(arena, job, "a", engine, size, alone),
                       text_format(arena, job, "b", other_engine, size, other_alone), device);
}

static void assert_keeps(const char *page, double first, double second) {
    ck_assert_double_eq_tol(number_in(page, "both.a.kept_share in %") / 100, first, 0.15);
    ck_assert_double_eq_tol(number_in(page, "both.b.kept_share in %") / 100, second, 0.15);
    assert_text(page, "both.a.expected_rate <= both.a.rate_together and expected_bus_traffic < bandwidth", "true");
}

TEST(the_share_that_is_kept_is_near_public_runs) {
    // ucsc-redwood/better-together
    assert_keeps(pair("tensor-g2", 0.77, "cpu", 32.4, "gpu", 17.8), 0.58, 0.635);
    // chrishayuk/larql
    assert_keeps(pair("m3-max-40c", 1, "gpu", 254.4, "npu", 106.8), 0.835, 0.882);
}

TEST(two_jobs_on_one_engine_take_turns_however_idle_the_bus) {
    const char *page = pair("m4-max-40c", 0.1, "gpu", 100, "gpu", 40);
    assert_near(number_in(page, "both.a.expected_rate in steps/s"), 50);
    assert_near(number_in(page, "both.b.expected_rate in steps/s"), 20);
}

TEST(a_job_with_a_duty_cycle_weighs_on_the_others_by_its_average) {
    const char *page = "@a; bytes_per_step = 1 GB; @b; bytes_per_step = 2 GB; target = 20 steps/s; duty_cycle = 25%; "
                       "@both; bandwidth = 100 GB/s; run a, b";
    assert_near(number_in(page, "both.a.rate_together in steps/s"), 100 - 0.25 * 40);
    assert_near(number_in(page, "both.b.expected_rate in steps/s"), 20);
}

TEST(presets_give_the_work_of_speech_images_and_diffusion) {
    // 30 seconds of speech take the encoder once, and the decoder and the encoder's output for each of 100 tokens.
    double encoder = 2 * 636.97e6, decoder = 2 * (1543.49e6 - 636.97e6), output = 2 * 32 * 1280 * 1500 * 2;
    assert_within(number_in("use whisper-large-v3", "bytes_per_step in bytes"),
                  (encoder + 100 * (decoder + output)) / 30, 1e-4);
    // A ViT-B/16 takes 17.5 G multiplications and as many additions.
    assert_within(number_in("use siglip-base", "flops_per_step in GFLOP"), 35, 0.02);
    const char *verdict = views_in("use m4-10c; use sdxl; show verdict");
    assert_contains(verdict, "compute holds it to roughly");
    ck_assert_msg(!strstr(verdict, "tok/s") && !strstr(verdict, "llama.cpp"), "%s", verdict);
}

TEST(an_image_encoder_is_counted_only_when_asked) {
    const char *page = "use gemma-3-4b; quant = \"Q4_K_M\"; context = 4096";
    // SigLIP 400M, at 16 bits.
    assert_within(number_in(page, "(at(memory_needed, vision = true) - memory_needed) in MB"), 2 * 417, 0.03);
    assert_contains(messages_in("use llama-3.2-3b; quant = \"Q4_0\"; vision = true", "memory_needed"),
                    "no image encoder is known");
}

// The light job needs 1 ms of the engine for 1 GB, and the heavy one 100 ms.
TEST(a_heavy_job_does_not_starve_a_light_one_on_its_engine) {
    const char *page = "@light; bytes_per_step = 1 GB; flops_per_step = 1 GFLOP; @heavy; bytes_per_step = 1 GB; "
                       "flops_per_step = 100 GFLOP; @both; bandwidth = 100 GB/s; compute = 1 TFLOP/s; run light, heavy";
    // light + heavy = 100, and 0.001 light + 0.1 heavy = 1.
    assert_near(number_in(page, "both.heavy.rate_together in steps/s"), 0.9 / 0.099);
    assert_near(number_in(page, "both.light.rate_together in steps/s"), 100 - 0.9 / 0.099);
    assert_near(number_in(page, "both.light.kept_share in %"), 50);
}

TEST(a_jobs_runtime_must_suit_the_device_that_runs_it) {
    const char *page = "@chat; use llama-3.2-3b; runtime = \"qnn\"; context = 1024; @phone; run chat; use ";
    assert_text(text_format(arena, "%ssnapdragon-8-elite", page), "phone.jobs_fit", "true");
    assert_contains(messages_in(text_format(arena, "%sa18", page), "phone.jobs_fit"), "QNN cannot run on Apple A18");
}

TEST(a_sole_job_has_the_speeds_of_one_block_on_the_device_that_runs_it) {
    const char *work = "use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; prompt = 4000;";
    const char *const names[] = {"decode_speed in tok/s", "first_token_time in s"};
    const char *const own_devices[] = {"", "use rtx-4090;"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t j = 0; j < COUNT_OF(own_devices); j++)
            assert_near(number_in(text_format(arena, "@ x; %s %s @ d; use rtx-3060; run x", own_devices[j], work),
                                  text_format(arena, "d.x.%s", names[i])),
                        number_in(text_format(arena, "use rtx-3060; %s", work), names[i]));
}
